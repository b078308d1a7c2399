// Resources, bonuses and costs, as the page names and draws them.
import { html } from "../core/dom.js";
import { brief, clip, count, decimal } from "../core/format.js";

/** @import { Exact } from "../core/types.js" */
/** @import { Cost, Fit, Spanned } from "./types.js" */

const CENTURY = "B,G,R,Y";
const MOST_CUBES = 8;
const PLAIN_DENOMINATORS = ["1", "2", "3", "4", "5", "8", "10"];

/** The column of tags that a bonus comes from, if any. @param {string} name @param {Fit} fit */
export const columnOf = (name, { read }) =>
  read?.tags.find((column) => name.startsWith(`${column}: `));

/** The bonuses that come from columns of tags. @param {Fit} fit */
export const tagsOf = (fit) =>
  Object.keys(fit.bonuses ?? {}).filter((name) => columnOf(name, fit) !== undefined);

/** How many kinds of resource earn a bonus, if it is one for variety. @param {string} name */
export const kindsOf = (name) => /^variety_(\d+)$/.exec(name)?.[1];

/** What earns a bonus: "for 3 kinds of resource". @param {string} name the service's @param {Fit} fit */
export function causeOf(name, fit) {
  if (tagsOf(fit).includes(name)) return `for “${clip(name)}”`;
  const kinds = kindsOf(name);
  if (kinds) return `for ${count(Number(kinds), "kind")} of resource`;
  if (name.startsWith("bulk:")) return `per unit beyond ${name.slice("bulk:".length)}`;
  const first = fit.resources.find((resource) => name.startsWith(`pair:${resource}+`));
  if (first)
    return `for having both ${clip(first)} and ${clip(name.slice(`pair:${first}+`.length))}`;
  if (name === "largest") return "per unit of its largest stack";
  return name === "base" ? "for being a card" : `for ${clip(name)}`;
}

/** @param {Fit} fit */
export const termsOf = (fit) => [
  ...fit.resources.map((name) => ({ ...fit.values[name], name, cause: "" })),
  ...Object.entries(fit.bonuses ?? {}).map(([name, bonus]) => ({
    ...bonus,
    name,
    cause: causeOf(name, fit),
  })),
];

/** The service gives null for what a double cannot hold. @param {number | null} number */
export const amount = (number, format = decimal) => (number === null ? "huge" : format(number));

/** A fraction that a designer might print, or else a decimal. @param {Exact} number */
export function plainly(number) {
  const [, below = "1"] = number.exact.split("/");
  if (PLAIN_DENOMINATORS.includes(below) || !number.value) return brief(number);
  const rounded = Number(number.value.toPrecision(3));
  return (rounded === number.value ? "" : "≈\u202f") + decimal(rounded);
}

/** "Skills: Flying" is clear without its column, and "Level: 2" is not. @param {string} tag */
const shortTag = (tag) => tag.replace(/^.+?: (?=.*\p{L}{4})/u, "");

/** @param {string[]} [tags] */
export const tagsView = (tags = []) =>
  tags.map((tag) => [" ", html("bdi", { class: "tag", title: tag }, clip(shortTag(tag)))]);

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

/** In words; empty if it is one point. @param {Exact | null} least @param {Exact | null} most */
function between(least, most, format = plainly) {
  if (least && most) return least.exact === most.exact ? "" : `${format(least)} to ${format(most)}`;
  if (least) return `${format(least)} or more`;
  return most ? `${format(most)} or less` : "anything";
}

/** The span over all best fits. @param {Spanned} spanned */
export const spanText = ({ min, max }) => between(min, max);

/** The range over the fits that are nearly as good, if it was found. @param {Spanned} spanned */
export function rangeText({ low, high }) {
  if (low === undefined || high === undefined) return "";
  const width = (high?.value ?? 0) - (low?.value ?? 0);
  const places = width > 0 && width < 0.02 ? 3 : 2;
  return between(low, high, ({ value }) => amount(value && Number(value.toFixed(places)) + 0)); // never −0
}
