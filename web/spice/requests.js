// The requests that the settings describe.
import { integer, lines, optional, unlessBlank, unlessEmpty } from "../core/parse.js";
import { choicesOf, optionFor } from "./columns.js";
import { pairs, statements } from "./statements.js";

/** @import { Request } from "../core/api.js" */
/** @import { Source } from "./source.js" */
/** @import { Texts } from "./statements.js" */

/** The bonuses that each have a switch. */
export const SWITCHED_BONUSES = ["base", "variety", "largest"];
/** The settings that decide what a table's columns are. */
export const LAYOUT_SETTINGS = ["sheet", "separator", "header_line"];

/** @param {Texts} form @param {string} name */
export const isOn = (form, name) => form.get(name) === "true" || undefined;

/** @param {string} text */
const listed = (text) => lines(text.replaceAll(",", "\n"));

/** @param {Texts} form */
function boundsOf(form) {
  const bounds = new Map();
  for (const [name, sign, value] of statements(form, "bounds", /[<>]?=/, "Y = 1 or R >= 2")) {
    const sides = { ...(sign !== "<=" && { min: value }), ...(sign !== ">=" && { max: value }) };
    bounds.set(name, { ...bounds.get(name), ...sides });
  }
  return unlessBlank(Object.fromEntries(bounds));
}

/** Lines for one column are alternatives. @param {Texts} form */
function whereOf(form) {
  const wanted = new Map();
  for (const [column, , value] of statements(form, "where", /=/, "Type = Minion"))
    wanted.set(column, wanted.has(column) ? [wanted.get(column), value].flat() : value);
  return unlessBlank(Object.fromEntries(wanted));
}

/** @param {Texts} form */
const bonusesOf = (form) => [
  ...SWITCHED_BONUSES.filter((bonus) => isOn(form, `bonuses.${bonus}`)),
  ...listed(form.get("bonuses.bulk")).map((units) => `bulk:${units}`),
  ...lines(form.get("bonuses.pairs")).map((pair) => `pair:${pair.replace(/\s*\+\s*/, "+")}`),
];

/** @param {Texts} form @param {string[]} found the bonuses that count 0 unless they are guessed */
export function guessOf(form, found) {
  const guess = pairs(form, "guess", "Y = 1");
  const named = Object.keys(guess ?? {}).map((name) => name.toLowerCase());
  const zeros = found.filter((name) => !named.includes(name.toLowerCase()));
  return guess && { ...guess, ...Object.fromEntries(zeros.map((name) => [name, "0"])) };
}

/** @param {Texts} form */
export const tradesOf = (form) =>
  statements(form, "trades", /->|→|>/, "YY > G").map(([give, , get]) => ({ give, get }));

/** @param {Texts} form */
export const fitOptions = (form) => ({
  objective: form.get("objective") === "max" ? "max" : undefined,
  bonuses: unlessEmpty(bonusesOf(form)),
  negative: isOn(form, "negative"),
  bounds: boundsOf(form),
  order: unlessEmpty(listed(form.get("order"))),
  step: optional(form.get("step")),
});

/** @param {Texts} form */
export const layoutOptions = (form) => ({
  sheet: unlessEmpty(form.get("sheet").split("\n").filter(Boolean)),
  separator: optional(form.get("separator")),
  header_line: integer(form.get("header_line")),
});

/** @param {Texts} form */
const tableOptions = (form) => ({
  ...layoutOptions(form),
  columns: optionFor(choicesOf(form)),
  where: whereOf(form),
  skip_bad_rows: isOn(form, "skip_bad_rows"),
  blank_points: optional(form.get("blank_points")),
  decimal: optional(form.get("decimal")),
  notation: optional(form.get("notation")),
});

/** @param {Source} source @param {object} options @returns {Request} */
export const tableRequest = ({ file, text }, options) =>
  file
    ? { path: "spice", json: options, file }
    : { path: "spice", json: { table: text, ...options } };

/** @param {Texts} form @param {Source} source @param {object} options @returns {Request} */
export const spiceRequest = (form, source, options) =>
  source.isCentury
    ? { path: "spice", json: { deck: "century", ...options } }
    : tableRequest(source, { ...tableOptions(form), ...options });

/** @param {Request} request @param {object} options @returns {Request} */
export const withOptions = (request, options) => ({
  ...request,
  json: { ...request.json, ...options },
});

/**
 * Asks outright for the fit that a request came to, so that its rules are sought only once.
 * @param {Request} request @param {import("./types.js").Fit} fit its answer
 */
export function asFitted(request, { discovered, step }) {
  const { columns: tags, ...found } = discovered?.at(-1)?.set ?? {};
  const { columns } = /** @type {{columns?: object}} */ (request.json);
  return withOptions(request, {
    ...found,
    columns: tags ? { ...columns, ...tags } : columns,
    discover: undefined,
    step,
  });
}
