// The cards against their worth: the bargains and the duds.
import { html } from "../core/dom.js";
import { clip, decimal, signed, whole } from "../core/format.js";
import { note } from "../core/layout.js";
import { largestFirst, table } from "../core/table.js";
import { downloads } from "./download.js";
import { scatter, standingMark, standingOf } from "./scatter.js";
import { costView } from "./terms.js";

/** @import { Card, Fit } from "./types.js" */

/** Collating more names than this would hold the page up for seconds. */
const MOST_COLLATED = 20_000;

/** @param {number} names how many @returns {(one: string, other: string) => number} */
function alphabetical(names) {
  if (names <= MOST_COLLATED) return new Intl.Collator(undefined, { numeric: true }).compare;
  return (one, other) => (one < other ? -1 : Number(one > other));
}

/** @param {string} title @param {(card: Card) => number} size */
const numberColumn = (title, size) => ({
  title,
  kind: "number",
  cell: (/** @type {Card} */ card) => decimal(size(card)),
  ...largestFirst(size),
});

/** @param {Fit} fit */
function cardTable({ cards, resources }) {
  const byName = alphabetical(cards.length);
  const named = cards.some(({ name }) => name);
  /** @type {Parameters<typeof table<Card>>[2]} */
  const columns = [
    "line" in cards[0] && {
      title: "Line",
      kind: "line",
      cell: ({ line = 0 }) => whole(line),
      compare: (one, other) => (one.line ?? 0) - (other.line ?? 0),
    },
    named && {
      title: "Card",
      kind: "name",
      cell: ({ name = "" }) => html("bdi", {}, clip(name, 80)),
      compare: (one, other) => byName(one.name ?? "", other.name ?? ""),
    },
    { title: "Cost", cell: ({ cost }) => costView(cost, resources) },
    numberColumn("Points", ({ points }) => points),
    numberColumn("Worth", ({ worth }) => worth),
    {
      ...numberColumn("Surplus", ({ surplus }) => surplus),
      cell: (card) =>
        html("b", { class: "exact" }, signed(card.surplus), standingMark(standingOf(card))),
    },
  ];
  return table("The cards", cards, columns, "Surplus");
}

/** @param {Fit} fit */
export const cardsView = (fit) => [
  html("h3", {}, "Bargains and duds"),
  note(
    "A card’s worth is its cost at these values. Where points are a reward, the cards above the ",
    "line are bargains; where they are a price, those cards are dear. A larger mark is several cards.",
  ),
  scatter(fit.cards),
  cardTable(fit),
  downloads(fit),
];
