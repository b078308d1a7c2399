// Points against worth. A fairly priced card lies on the diagonal.
import { figure } from "../charts/figure.js";
import { extent, plot } from "../charts/plot.js";
import { svg } from "../core/dom.js";
import { clip, count, decimal } from "../core/format.js";
import { legend } from "../core/layout.js";

/** @import { Scale } from "../charts/plot.js" */
/** @typedef {import("./types.js").Card & {worth: number, surplus: number}} Card */

/** Cards this many pixels apart share a mark, which bounds the marks however large the deck. */
const GRAIN = 3;
/** More marks than this are drawn small, as one path for each shape. */
const MOST_MARKS = 400;
const MEANINGS = {
  bargain: "more points than its worth",
  fair: "exactly fair",
  dud: "fewer points than its worth",
};

/** @typedef {keyof typeof MEANINGS} Standing */

/** @param {import("./types.js").Card} card @returns {Standing} */
export function standingOf({ surplus }) {
  if (surplus === 0) return "fair";
  return Number(surplus) > 0 ? "bargain" : "dud";
}

/** @param {Standing} standing @param {number} x @param {number} y @param {number} r */
function shape(standing, x, y, r) {
  if (standing === "fair")
    return `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
  const rise = standing === "bargain" ? -1.3 * r : 1.3 * r;
  return `M${x} ${y + rise}l${1.25 * r} ${-1.7 * rise}h${-2.5 * r}z`;
}

/** @param {Card[]} cards @param {Scale} x @param {Scale} y */
function cluster(cards, x, y) {
  /** @type {Map<number, {card: Card, cards: number}>} */
  const spots = new Map();
  for (const card of cards) {
    const cell = Math.round(x(card.worth) / GRAIN) * 1000 + Math.round(y(card.points) / GRAIN);
    const key = 3 * cell + Math.sign(card.surplus);
    const spot = spots.get(key);
    if (spot) spot.cards++;
    else spots.set(key, { card, cards: 1 });
  }
  return [...spots.values()];
}

/** @param {Card[]} deck @param {Scale} x @param {Scale} y */
function marks(deck, x, y) {
  const spots = cluster(deck, x, y);
  const outline = (/** @type {Card} */ card, /** @type {number} */ radius) =>
    shape(standingOf(card), x(card.worth), y(card.points), radius);
  if (spots.length > MOST_MARKS)
    return Object.keys(MEANINGS).map((standing) => {
      const own = spots.filter(({ card }) => standingOf(card) === standing);
      const d = own.map(({ card }) => outline(card, 1.8)).join("");
      return svg("path", { class: `mark ${standing}`, d });
    });
  return spots.map(({ card, cards }) => {
    const who = cards === 1 && card.name ? clip(card.name) : count(cards, "card");
    const title = `${who}: ${decimal(card.points)} points, worth ${decimal(card.worth)}`;
    const d = outline(card, Math.min(4.5 * Math.sqrt(cards), 9));
    return svg("path", { class: `mark ${standingOf(card)}`, d }, svg("title", {}, title));
  });
}

/** @param {Standing} standing */
export const standingMark = (standing) =>
  svg("svg", { class: "standing", width: 12, height: 12, "aria-hidden": "true" }, [
    svg("path", { class: `mark ${standing}`, d: shape(standing, 6, 6, 4) }),
  ]);

/** @param {import("./types.js").Card[]} deck */
export function scatter(deck) {
  const drawable = deck.filter(({ worth, surplus }) => worth !== null && surplus !== null);
  const cards = /** @type {Card[]} */ (drawable);
  if (cards.length === 0) return null;
  const range = extent(cards.flatMap(({ worth, points }) => [worth, points]));
  const { low, high } = range;
  const axes = { across: { title: "worth", ...range }, up: { title: "points", ...range } };
  const draw = (/** @type {number} */ width) =>
    plot({ label: "Each card’s points against its worth", width, height: 280, ...axes }, (x, y) => [
      svg("path", { class: "diagonal", d: `M${x(low)} ${y(low)}L${x(high)} ${y(high)}` }),
      marks(cards, x, y),
    ]);
  const standings = /** @type {Standing[]} */ (Object.keys(MEANINGS));
  return [figure(draw), legend(standings.map((kind) => [standingMark(kind), MEANINGS[kind]]))];
}
