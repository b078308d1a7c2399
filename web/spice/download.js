// The results as files.
import { button, html } from "../core/dom.js";
import { toCsv } from "./csv.js";
import { countOf, termsOf } from "./terms.js";

/** @import { Fit } from "./types.js" */

/** @param {string} name @param {Parameters<typeof toCsv>[0]} rows */
function save(name, rows) {
  const href = URL.createObjectURL(new Blob([toCsv(rows)], { type: "text/csv" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Fit} fit */
const cardRows = ({ cards, resources }) => [
  ["Card", ...resources, "Points", "Worth", "Surplus"],
  ...cards.map(({ name, cost, points, worth, surplus }, index) => [
    name ?? index + 1,
    ...resources.map((resource) => countOf(cost, resource)),
    ...[points, worth, surplus],
  ]),
];

/** Spreadsheets would read an exact 1/2 as a date, so these are decimals. @param {Fit} fit */
const valueRows = (fit) => [
  ["Term", "Value", "Least", "Most"],
  ...termsOf(fit).map(({ name, value, min, max }) => [name, value, min?.value, max?.value]),
];

/** @param {Fit} fit */
export const downloads = (fit) =>
  html("div", { class: "actions" }, [
    button("Download the cards as CSV", () => save("priced-cards.csv", cardRows(fit))),
    button("Download the values as CSV", () => save("values.csv", valueRows(fit))),
  ]);
