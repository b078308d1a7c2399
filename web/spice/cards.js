// Every card against its worth.
import { html } from "../core/dom.js";
import { clip, decimal, signed, whole } from "../core/format.js";
import { largestFirst, table } from "../core/table.js";
import { scatter, standingMark, standingOf } from "./scatter.js";
import { amount, costView, tagsView } from "./terms.js";

/** @import { Card, Listing } from "./types.js" */

/** Collating more names than this would hold the page up for seconds. */
const MOST_COLLATED = 20_000;

/** @param {number} names how many @returns {(one: string, other: string) => number} */
function alphabetical(names) {
  if (names <= MOST_COLLATED) return new Intl.Collator(undefined, { numeric: true }).compare;
  return (one, other) => (one < other ? -1 : Number(one > other));
}

/** @param {Card} card */
export const surplusView = (card) =>
  html("b", { class: "exact" }, amount(card.surplus, signed), standingMark(standingOf(card)));

/** @param {Listing} fit */
function columnsFor({ cards, resources }) {
  const byName = alphabetical(cards.length);
  const cost = (/** @type {Card} */ card) =>
    html("div", {}, costView(card.cost, resources), tagsView(card.tags));
  const number = (/** @type {(card: Card) => number | null} */ size) => ({
    kind: "number",
    ...largestFirst((/** @type {Card} */ card) => size(card) ?? 0),
  });
  /** @type {Parameters<typeof table<Card>>[2]} */
  const columns = [
    "line" in cards[0] && {
      title: "Line",
      kind: "line",
      cell: ({ line = 0 }) => whole(line),
      compare: (one, other) => (one.line ?? 0) - (other.line ?? 0),
    },
    cards.some(({ name }) => name)
      ? {
          title: "Card",
          kind: "card",
          cell: (card) =>
            html(
              "div",
              { class: "named" },
              html("bdi", {}, clip(card.name ?? "", 80)),
              " ",
              cost(card),
            ),
          compare: (one, other) => byName(one.name ?? "", other.name ?? ""),
        }
      : { title: "Cost", cell: cost },
    { title: "Points", cell: ({ points }) => decimal(points), ...number(({ points }) => points) },
    { title: "Worth", cell: ({ worth }) => amount(worth), ...number(({ worth }) => worth) },
    { title: "Surplus", cell: surplusView, ...number(({ surplus }) => surplus) },
  ];
  return columns.filter((column) => column !== false);
}

/** @param {Listing} fit */
export function cardsView(fit) {
  const { cards } = fit;
  const columns = columnsFor(fit);
  const list = html("div", {}, table("The cards", cards, columns));
  return {
    element: [scatter(cards), list],
    cards,
    /** The cards' places in the answer, in the order that the user has sorted them into. */
    order() {
      const heads = [...list.querySelectorAll("th")];
      const sorted = heads.findIndex((head) => head.ariaSort);
      const { compare = () => 0, descending = false } = columns[sorted] ?? {};
      const sign = descending === (heads[sorted]?.ariaSort === "descending") ? 1 : -1;
      return [...cards.keys()].sort((one, other) => sign * compare(cards[one], cards[other]));
    },
  };
}
