// What each resource is worth, and how far the cards leave that open.
import { extent } from "../charts/plot.js";
import { html } from "../core/dom.js";
import { brief, clip, exactly, whole } from "../core/format.js";
import { facts, note, verdict } from "../core/layout.js";
import { table } from "../core/table.js";
import { areSpices, cube, spanText, termsOf } from "./terms.js";

/** @import { Fit, Spanned } from "./types.js" */

/** @param {string} name */
function bonusName(name) {
  const kinds = /^variety_(\d+)$/.exec(name)?.[1];
  if (kinds) return `Bonus for ${kinds} kinds`;
  return name === "base" ? "Every card" : clip(name);
}

/** Draws each term on one shared number line. @param {Spanned[]} terms */
function numberLine(terms) {
  const marks = terms.flatMap(({ value, min, max }) => [
    value ?? 0,
    min?.value ?? 0,
    max?.value ?? 0,
  ]);
  const { low, high } = extent([0, ...marks]);
  // The ends stay clear for the spans that have none.
  const place = (/** @type {number | null} */ value) =>
    0.04 + (0.9 * ((value ?? 0) - low)) / (high - low || 1);
  return (/** @type {Spanned} */ term) =>
    html(
      "div",
      { class: "number-line", "--zero": place(0), "--value": place(term.value) },
      spanText(term) &&
        html("span", {
          class: `span${term.min ? "" : " no-min"}${term.max ? "" : " no-max"}`,
          "--min": term.min ? place(term.min.value) : 0,
          "--max": term.max ? place(term.max.value) : 1,
        }),
    );
}

/** @param {Fit} fit */
function valueTable(fit) {
  const terms = termsOf(fit);
  const resourceName = areSpices(fit.resources) ? cube : clip;
  return table("Each value", terms, [
    {
      title: "Resource",
      kind: "name",
      cell: ({ name, isBonus }) => (isBonus ? bonusName(name) : resourceName(name)),
    },
    { title: "Value", kind: "number", cell: (term) => html("b", {}, exactly(term)) },
    { title: "From zero", kind: "wide", cell: numberLine(terms) },
    {
      title: "In all best fits",
      kind: "number",
      cell: (term) => [
        spanText(term) || "fixed",
        term.at_bound && html("small", {}, " at its bound"),
      ],
    },
  ]);
}

/** @param {Fit} fit */
function headline({ unique, exact_cards, card_count }) {
  const some = exact_cards === card_count ? "all" : `${whole(exact_cards)} of the`;
  return verdict(
    unique ? "The one best fit prices " : "Several fits are equally good. This one prices ",
    html("em", {}, card_count > 1 ? `${some} ${whole(card_count)}` : whole(exact_cards)),
    card_count > 1 ? " cards exactly." : " card exactly.",
  );
}

/** @param {NonNullable<Fit["guess"]>} guess */
const guessView = ({ optimal, total_error, max_error }) =>
  note(
    `Your guess ${optimal ? "is" : "is not"} a best fit: its total error is ${brief(total_error)}, `,
    `and its worst is ${brief(max_error)}.`,
  );

/** @param {Fit} fit */
export function valuesView(fit) {
  return [
    headline(fit),
    valueTable(fit),

    fit.guess && guessView(fit.guess),
    facts({
      [fit.objective === "sum" ? "Least total error" : "Total error"]: exactly(fit.total_error),
      [fit.objective === "max" ? "Least worst error" : "Worst error"]: exactly(fit.max_error),
    }),
  ];
}
