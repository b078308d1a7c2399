// The fit in a sentence, and the rules that were found.
import { button, html } from "../core/dom.js";
import { clip, whole } from "../core/format.js";
import { cautions, note, verdict } from "../core/layout.js";
import {
  amount,
  areSpices,
  causeOf,
  columnOf,
  cube,
  kindsOf,
  plainly,
  tagsOf,
  termsOf,
} from "./terms.js";

/** @import { Child } from "../core/dom.js" */
/** @import { Fit } from "./types.js" */
/** @typedef {ReturnType<typeof termsOf>[0]} Term */

/** More are better read in the table of values. */
const MOST_CLAUSES = 8;
const OR = new Intl.ListFormat("en-GB", { type: "disjunction" });

/** "a, b and c". @param {Child[]} clauses */
const joined = (clauses) =>
  clauses.map((clause, index) => [
    index > 0 && (index < clauses.length - 1 ? ", " : " and "),
    clause,
  ]);

/** Equal bonuses of one family share a clause: "1 for 2 or 3 kinds of resource". @param {Term[]} bonuses @param {Fit} fit */
function gathered(bonuses, fit) {
  const tags = tagsOf(fit);
  /** @type {Map<string, Term[]>} */
  const families = new Map();
  for (const bonus of bonuses) {
    const family = columnOf(bonus.name, fit) ?? (kindsOf(bonus.name) ? "" : bonus.name);
    const key = `${bonus.exact} ${family}`;
    families.set(key, [...(families.get(key) ?? []), bonus]);
  }
  return [...families.values()].flatMap((equals) => {
    const [first, column] = [equals[0], columnOf(equals[0].name, fit)];
    if (equals.length === 1) return equals;
    if (!column) {
      const kinds = OR.format(equals.flatMap(({ name }) => kindsOf(name) ?? []));
      return { ...first, cause: `for ${kinds} kinds of resource` };
    }
    const isAll = equals.length === tags.filter((tag) => columnOf(tag, fit) === column).length;
    return isAll ? { ...first, cause: `for each “${clip(column)}” tag` } : equals;
  });
}

/** @param {Fit} fit */
function sentence(fit) {
  const terms = termsOf(fit).filter(({ exact }) => exact !== "0");
  const nameOf = areSpices(fit.resources) ? cube : clip;
  const figure = (/** @type {Term} */ term) => html("em", {}, plainly(term));
  const values = terms.flatMap((term) =>
    term.cause
      ? []
      : html("span", { class: "clause" }, figure(term), "\u00a0per\u00a0", nameOf(term.name)),
  );
  const earned = terms.filter(({ cause }) => cause);
  const bonuses = gathered(earned, fit).map((term) => [figure(term), "\u00a0", term.cause]);
  const resources =
    values.length > MOST_CLAUSES ? "its resources, as valued below" : joined(values);
  const extras = bonuses.length > MOST_CLAUSES ? "the bonuses below" : joined(bonuses);
  if (values.length > 0)
    return verdict("A card is worth ", resources, bonuses.length > 0 && [", plus ", extras], ".");
  if (bonuses.length === 0)
    return verdict("The costs do not explain the points: every value is 0.");
  return verdict("A card is worth ", extras, ". Beyond that, its resources add nothing.");
}

/** @param {Fit} fit */
function record({ unique, exact_cards, card_count }) {
  const some = exact_cards === card_count ? "all" : `${whole(exact_cards)} of the`;
  return html("p", {}, [
    unique ? "That prices " : "Several fits are equally good. This one prices ",
    html("b", {}, card_count > 1 ? `${some} ${whole(card_count)} cards` : `${exact_cards} card`),
    " exactly.",
  ]);
}

/** @param {string} rule the service's name for it @param {Fit} fit */
function ruleName(rule, fit) {
  if (rule.startsWith("tags:")) return `“${clip(rule.slice("tags:".length))}” matters`;
  return rule === "variety" ? "a bonus for variety" : `a bonus ${causeOf(rule, fit)}`;
}

/** @param {Fit} fit @param {() => void} look */
function findings(fit, look) {
  const { discovered, forgone, objective, total_error } = fit;
  if (forgone.discover) return cautions([`No hidden rule was looked for. ${forgone.discover}`]);
  if (!discovered?.length && total_error.exact === "0") return null;
  if (!discovered)
    return html("p", {}, button("Look for a hidden rule", look, { class: "primary" }));
  if (discovered.length === 0) return note("No hidden rule was found for the cards that are off.");
  const error = objective === "sum" ? "total error" : "worst error";
  const items = discovered.map(({ rule, error_before, error_after }) =>
    html("li", {}, html("b", {}, `Found: ${ruleName(rule, fit)}.`), [
      ` It brings the ${error} from ${amount(error_before.value)} to ${amount(error_after.value)}.`,
    ]),
  );
  return html("ul", { class: "findings" }, items);
}

/** @param {Fit} fit @param {() => void} look starts the search for rules */
export const ruleView = (fit, look) => [sentence(fit), record(fit), findings(fit, look)];
