// What each resource is worth, and how far the cards leave that open.
import { extent } from "../charts/plot.js";
import { html } from "../core/dom.js";
import { brief, clip, exactly, whole } from "../core/format.js";
import { facts, note } from "../core/layout.js";
import { table } from "../core/table.js";
import { areSpices, cube, rangeText, spanText, termsOf } from "./terms.js";

/** @import { Fit, Spanned } from "./types.js" */

/** The bonuses come last, and should not hide on a second page. */
const TERMS_SHOWN = 32;

/** The range where there is one, and else the span. @param {Spanned} term */
const endsOf = ({ min, max, low = min, high = max }) => [low, high];

/** Draws each term on one shared number line. @param {Spanned[]} terms */
function numberLine(terms) {
  const marks = terms.flatMap((term) => [term, ...endsOf(term)].map((end) => end?.value ?? 0));
  const { low, high } = extent([0, ...marks]);
  // The ends stay clear for the spans that have none.
  const place = (/** @type {number | null} */ value) =>
    0.04 + (0.9 * ((value ?? 0) - low)) / (high - low || 1);
  return (/** @type {Spanned} */ term) => {
    const [least, most] = endsOf(term);
    return html(
      "div",
      { class: "number-line", "--zero": place(0), "--value": place(term.value) },
      html("span", {
        class: `span${least ? "" : " no-min"}${most ? "" : " no-max"}`,
        "--min": least ? place(least.value) : 0,
        "--max": most ? place(most.value) : 1,
      }),
    );
  };
}

/** @param {Fit} fit @param {boolean} hasRanges */
function valueTable(fit, hasRanges) {
  const terms = termsOf(fit);
  const resourceName = areSpices(fit.resources) ? cube : clip;
  /** @type {Parameters<typeof table<(typeof terms)[0]>>[2]} */
  const columns = [
    {
      title: fit.resources.length < terms.length ? "Resource or bonus" : "Resource",
      kind: "name",
      cell: ({ name, cause }) => (cause ? html("i", {}, cause) : resourceName(name)),
    },
    {
      title: "Value",
      kind: "number",
      cell: (term) => [
        html("b", {}, exactly(term)),
        term.at_bound && term.exact !== "0" && html("small", { class: "under" }, " at its bound"),
      ],
    },
    { title: "From zero", kind: "wide drawn", cell: numberLine(terms) },
    !fit.unique && {
      title: "Just as good",
      kind: "number",
      cell: (term) => spanText(term) || "fixed",
    },
    hasRanges && {
      title: "Nearly as good",
      kind: "number",
      cell: (term) => rangeText(term) || "fixed",
    },
  ];
  return table("Each value", terms, columns, { pageRows: TERMS_SHOWN });
}

/** @param {NonNullable<Fit["guess"]>} guess */
const guessView = ({ optimal, total_error, max_error, exact_cards }) =>
  html("p", {}, [
    `Your guess ${optimal ? "is" : "is not"} a best fit. Its total error is ${brief(total_error)}, `,
    `its worst is ${brief(max_error)}, and it prices ${whole(exact_cards)} of the cards exactly.`,
  ]);

/** @param {Fit} fit */
export function valuesView(fit) {
  // Where no card is off, only a best fit is nearly as good as the best.
  const isPerfect = (fit.unstepped_error ?? fit.total_error).exact === "0";
  const hasRanges = Boolean(fit.tolerance) && !isPerfect;
  return [
    valueTable(fit, hasRanges),
    !fit.unique &&
      note(
        "“Just as good” is where a value can lie with no more error, though not in every ",
        "combination with the others.",
      ),
    hasRanges &&
      note(
        `“Nearly as good” is how far one ${fit.step ? "unrounded " : ""}value can move before the cards `,
        "fit noticeably worse. The narrower it is, the more you can rely on the value.",
      ),
    fit.forgone.tolerance && note("This deck is too large to find each value’s range."),
    fit.guess && guessView(fit.guess),
    facts({
      [fit.objective === "sum" ? "Least total error" : "Total error"]: exactly(fit.total_error),
      [fit.objective === "max" ? "Least worst error" : "Worst error"]: exactly(fit.max_error),
      "Least without rounding": fit.unstepped_error && exactly(fit.unstepped_error),
    }),
  ];
}
