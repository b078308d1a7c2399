// Resources, bonuses and costs, as the page names and draws them.
import { html } from "../core/dom.js";
import { brief, clip, decimal } from "../core/format.js";

/** @import { Cost, Fit, Spanned } from "./types.js" */

const CENTURY = "B,G,R,Y";
const MOST_CUBES = 8;

/** @param {Fit} fit */
export const termsOf = ({ resources, values, bonuses = {} }) => [
  ...resources.map((name) => ({ ...values[name], name, isBonus: false })),
  ...Object.entries(bonuses).map(([name, bonus]) => ({ ...bonus, name, isBonus: true })),
];

/** @param {Cost} cost @param {string} resource */
export const countOf = (cost, resource) => (Object.hasOwn(cost, resource) ? cost[resource] : 0);

/** A deck with Century's four letters gets its spices' colours. @param {string[]} resources */
export const areSpices = (resources) => resources.toSorted().join() === CENTURY;

/** @param {string} name */
export const cube = (name) => html("span", { class: `cube ${name}` }, name);

/** @param {Cost} cost @param {string[]} resources */
export function costView(cost, resources) {
  const parts = resources
    .map((name) => ({ name, units: countOf(cost, name) }))
    .filter(({ units }) => units !== 0);
  if (parts.length === 0) return "nothing";
  const words = parts
    .map(({ name, units }) => `${decimal(units)}\u00a0${clip(name, 24)}`)
    .join(", ");
  const few = parts.every(
    ({ units }) => Number.isInteger(units) && units > 0 && units <= MOST_CUBES,
  );
  if (!few || !areSpices(resources)) return clip(words, 120);
  const cubes = parts.map(({ name, units }) => Array.from({ length: units }, () => cube(name)));
  return html("span", { class: "cubes", role: "img", "aria-label": words }, cubes);
}

/** The span over all best fits, in words; empty if it is one point. @param {Spanned} spanned */
export function spanText({ min, max }) {
  if (min && max) return min.exact === max.exact ? "" : `${brief(min)} to ${brief(max)}`;
  if (min) return `${brief(min)} or more`;
  return max ? `${brief(max)} or less` : "anything";
}
