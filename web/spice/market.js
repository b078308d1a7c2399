// What the values say of cards not yet printed, and of trades.
import { html } from "../core/dom.js";
import { exactly } from "../core/format.js";
import { largestFirst, table } from "../core/table.js";
import { costView, spanText } from "./terms.js";

/** @import { Quotes, Spanned, Trades } from "./types.js" */

/** @param {Spanned} number */
const withSpan = (number) => [
  html("b", {}, exactly(number)),
  spanText(number) && html("small", {}, ` (${spanText(number)})`),
];

/** @param {Quotes} answer */
export const quotesView = ({ quotes, resources }) =>
  table("Fair points", quotes, [
    { title: "Cost", cell: ({ cost }) => costView(cost, resources) },
    { title: "Fair points", kind: "number", cell: ({ fair_points }) => withSpan(fair_points) },
  ]);

/** @param {Trades} answer */
export function tradesView({ trades, resources }) {
  /** @type {Parameters<typeof table<Trades["trades"][0]>>[2]} */
  const columns = [
    { title: "Give", cell: ({ give }) => costView(give, resources) },
    { title: "Get", cell: ({ get }) => costView(get, resources) },
    {
      title: "Gain",
      kind: "number",
      cell: ({ gain }) => withSpan(gain),
      ...largestFirst(({ gain }) => gain.value ?? 0),
    },
  ];
  return table("The trades", trades, columns, "Gain");
}
