// The options of a fit, and the requests that they describe.
import { Problem } from "../core/api.js";
import { choiceField, linesField, menuField, switchField, textField } from "../core/fields.js";
import { clip } from "../core/format.js";
import { fold } from "../core/layout.js";
import { integer, lines, optional, unlessBlank, unlessEmpty } from "../core/parse.js";
import { columnsOf } from "./roles.js";

/** @import { Form } from "../core/form.js" */
/** @import { Source } from "./source.js" */

const BONUSES = ["base", "variety"];
const GUESSED = "Work it out";

/** @param {Form} form */
export function fitSettings(form) {
  const main = [
    choiceField("objective", "Make as small as possible", {
      sum: "Total error",
      max: "Worst error",
    }),
    switchField("bonuses.base", "A bonus for every card", { pointers: ["/bonuses"] }),
    switchField("bonuses.variety", "A bonus for variety", { pointers: ["/bonuses"] }),
  ];
  const advanced = [
    switchField("negative", "Values may be negative"),
    linesField("bounds", "Bounds", { hint: "One on each line: Y = 1, R >= 2 or B <= 5." }),
    textField("order", "Order", { hint: "From the cheapest up: Y, R, G, B." }),
    linesField("guess", "Your guess", { hint: "A line for each value and bonus: Y = 1." }),
  ];
  form.adapt("bounds", (bounds = {}) => ({ bounds: boundsText(bounds) }));
  form.adapt("bonuses", (wanted = []) =>
    Object.fromEntries(BONUSES.map((name) => [`bonuses.${name}`, String(wanted.includes(name))])),
  );
  const add = (/** @type {typeof main} */ fields) => fields.map((field) => form.add(field));
  return [add(main), fold("Constrain the values", add(advanced))];
}

/** @param {Form} form */
export function tableSettings(form) {
  const separators = {
    comma: "Comma",
    semicolon: "Semicolon",
    tab: "Tab",
    pipe: "Pipe",
    spaces: "Spaces",
  };
  const fields = [
    switchField("skip_bad_rows", "Skip rows that cannot be read"),
    linesField("where", "Keep only these rows", { hint: "One on each line: Type = Minion." }),
    linesField("columns.rewards", "Rewards", {
      hint: "A column, and the resource that it gives back: Gold gained = Gold.",
    }),
    menuField("separator", "Separator", { "": GUESSED, ...separators }),
    menuField("decimal", "Decimal mark", { "": GUESSED, point: "Point: 1.5", comma: "Comma: 1,5" }),
    textField("header_line", "Line of the header", { hint: "0 if there is none." }),
  ];
  return fold(
    "Read the table another way",
    fields.map((field) => form.add(field)),
  );
}

/**
 * Splits each line of a field in three.
 * @param {Form} form @param {string} name @param {RegExp} sign @param {string} example
 */
function statements(form, name, sign, example) {
  return lines(form.get(name)).map((line) => {
    const found = sign.exec(line);
    const pointer = `/${name.replace(".", "/")}`;
    if (!found) throw new Problem(`“${clip(line)}” should look like ${example}.`, pointer);
    const [before, after] = [line.slice(0, found.index), line.slice(found.index + found[0].length)];
    return [before.trim(), found[0], after.trim()];
  });
}

/** @param {Form} form @param {string} name @param {string} example */
function pairs(form, name, example) {
  const given = new Map();
  for (const [key, , value] of statements(form, name, /=/, example)) {
    if (given.has(key))
      throw new Problem(`“${clip(key)}” is given twice.`, `/${name.replace(".", "/")}`);
    given.set(key, value);
  }
  return unlessBlank(Object.fromEntries(given));
}

/** @param {Form} form */
function boundsOf(form) {
  const bounds = new Map();
  for (const [name, sign, value] of statements(form, "bounds", /[<>]?=/, "Y = 1 or R >= 2")) {
    const sides = { ...(sign !== "<=" && { min: value }), ...(sign !== ">=" && { max: value }) };
    bounds.set(name, { ...bounds.get(name), ...sides });
  }
  return unlessBlank(Object.fromEntries(bounds));
}

/** @param {Record<string, {min?: string, max?: string}>} bounds */
const boundsText = (bounds) =>
  Object.entries(bounds)
    .flatMap(([name, { min, max }]) => [min && `${name} >= ${min}`, max && `${name} <= ${max}`])
    .filter(Boolean)
    .join("\n");

/** @param {Form} form */
export const guessOf = (form) => pairs(form, "guess", "Y = 1");

/** @param {Form} form */
export const tradesOf = (form) =>
  statements(form, "trades", /->|→|>/, "YY > G").map(([give, , get]) => ({ give, get }));

/** @param {Form} form */
export const fitOptions = (form) => ({
  objective: form.get("objective") === "max" ? "max" : undefined,
  bonuses: unlessEmpty(BONUSES.filter((bonus) => form.get(`bonuses.${bonus}`) === "true")),
  negative: form.get("negative") === "true" || undefined,
  bounds: boundsOf(form),
  order: unlessEmpty(lines(form.get("order").replaceAll(",", "\n"))),
});

/** @param {Form} form */
const tableOptions = (form) => ({
  columns: unlessBlank({
    ...columnsOf(form.get("roles")),
    rewards: pairs(form, "columns.rewards", "Gold gained = Gold"),
  }),
  where: pairs(form, "where", "Type = Minion"),
  skip_bad_rows: form.get("skip_bad_rows") === "true" || undefined,
  separator: optional(form.get("separator")),
  decimal: optional(form.get("decimal")),
  header_line: integer(form.get("header_line")),
});

/**
 * @param {Form} form @param {Source} source @param {object} options
 * @returns {import("../core/api.js").Request}
 */
export function spiceRequest(form, source, options) {
  if (source.isCentury) return { path: "spice", json: { deck: "century", ...options } };
  const all = { ...tableOptions(form), ...options };
  if (!source.file) return { path: "spice", json: { table: source.text, ...all } };
  return { path: "spice", json: all, file: source.file };
}
