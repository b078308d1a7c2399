// The cards that are furthest from fair, each with the small change of cost that mends it best.
import { html } from "../core/dom.js";
import { clip, decimal, series, signed, whole } from "../core/format.js";
import { note } from "../core/layout.js";
import { table } from "../core/table.js";
import { surplusView } from "./cards.js";
import { amount, costView, countOf, tagsView } from "./terms.js";

/** @import { Card, Listing } from "./types.js" */

/** @param {Card} card @param {string[]} resources */
function repairView({ cost, repair }, resources) {
  if (!repair) return "No small change of cost comes closer.";
  const moved = (/** @type {number} */ sign) =>
    series(
      resources.flatMap((name) => {
        const units = sign * (countOf(repair.cost, name) - countOf(cost, name));
        return units > 0 ? `${decimal(units)}\u00a0${clip(name, 24)}` : [];
      }),
    );
  const [added, dropped] = [moved(1), moved(-1)];
  const oneWay = added ? `Add ${added}` : `Drop ${dropped}`;
  return [
    html("b", {}, added && dropped ? `Swap ${dropped} for ${added}` : oneWay),
    repair.surplus === 0
      ? ", and it is fair."
      : `, which leaves ${amount(repair.surplus, signed)}.`,
  ];
}

/** @param {Card} card @param {string[]} resources */
function cardView({ name, line, cost, tags }, resources) {
  const title = [
    name && html("b", {}, html("bdi", {}, clip(name, 60))),
    line && html("small", {}, ` line\u00a0${whole(line)}`),
  ];
  return [html("div", {}, title), costView(cost, resources), tagsView(tags)];
}

/** @param {Listing} fit */
export function repairsView({ cards, resources, card_count, exact_cards, forgone }) {
  const off = cards.filter(({ surplus }) => surplus !== 0);
  if (off.length === 0) return html("p", {}, "Every card is fair at these values.");
  const all = card_count - exact_cards;
  return [
    note(
      all > off.length && `The worst ${off.length} of the ${whole(all)} cards that are off. `,
      "A surplus above 0 is a bargain, and one below is a dud. If your points are a price, such ",
      "as mana, it is the other way round.",
    ),
    table("The worst cards", off, [
      { title: "Card", kind: "card", cell: (card) => cardView(card, resources) },
      { title: "Points", kind: "number", cell: ({ points }) => decimal(points) },
      { title: "Worth", kind: "number", cell: ({ worth }) => amount(worth) },
      { title: "Surplus", kind: "number", cell: surplusView },
      !forgone.repairs && {
        title: "Repair",
        kind: "prose",
        cell: (card) => repairView(card, resources),
      },
    ]),
    forgone.repairs && note(`No repairs were worked out. ${forgone.repairs}`),
  ];
}
