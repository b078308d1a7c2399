// The controls for how to read a table and how to fit it, and how the service's fixes set them.

import { html } from "../core/dom.js";
import { choiceField, linesField, menuField, switchField, textField } from "../core/fields.js";
import { fold } from "../core/layout.js";
import { SWITCHED_BONUSES } from "./requests.js";

/** @import { Field } from "../core/fields.js" */
/** @import { Form } from "../core/form.js" */

const GUESSED = "Work it out";

/** @param {Form} form @param {Field[]} fields */
const added = (form, fields) => fields.map((field) => form.add(field));

/** @param {Record<string, {min?: string, max?: string}>} bounds */
const boundsText = (bounds) =>
  Object.entries(bounds)
    .flatMap(([name, { min, max }]) => [min && `${name} >= ${min}`, max && `${name} <= ${max}`])
    .filter(Boolean)
    .join("\n");

/** @param {Record<string, string | string[]>} where */
const whereText = (where) =>
  Object.entries(where)
    .flatMap(([column, values]) => [values].flat().map((value) => `${column} = ${value}`))
    .join("\n");

/** @param {string[]} bonuses */
function bonusSettings(bonuses) {
  const after = (/** @type {string} */ kind) =>
    bonuses.flatMap((name) => (name.startsWith(kind) ? name.slice(kind.length) : []));
  const switches = SWITCHED_BONUSES.map((name) => [`bonuses.${name}`, `${bonuses.includes(name)}`]);
  return {
    ...Object.fromEntries(switches),
    "bonuses.bulk": after("bulk:").join(", "),
    "bonuses.pairs": after("pair:").join("\n"),
  };
}

/** @param {Form} form */
export function fitSettings(form) {
  const bulk = textField("bonuses.bulk", "For each unit beyond", { placeholder: "such as 6" });
  const pairs = linesField("bonuses.pairs", "For having both", {
    hint: "A pair on each line: Wood + Clay.",
  });
  const bonuses = [
    switchField("bonuses.base", "A bonus for every card"),
    switchField("bonuses.variety", "A bonus for variety", { pointers: ["/bonuses"] }),
    switchField("bonuses.largest", "A bonus for the largest stack"),
    bulk,
    pairs,
  ];
  const advanced = [
    choiceField(
      "objective",
      "Make as small as possible",
      { sum: "Total error", max: "Worst error" },
      { hint: "The total lets odd cards stand out. The worst keeps every card close." },
    ),
    switchField("negative", "Values may be negative"),
    linesField("bounds", "Bounds", { hint: "One on each line: Y = 1, R >= 2 or B <= 5." }),
    textField("order", "Order", { hint: "From the cheapest up: Y, R, G, B." }),
    linesField("guess", "Your guess", { hint: "A line for each value and bonus: Y = 1." }),
  ];
  form.adapt("bounds", (bounds = {}) => ({ bounds: boundsText(bounds) }));
  form.adapt("bonuses", (wanted = []) => bonusSettings(wanted));
  return {
    element: [
      form.add(switchField("discover", "Look for hidden rules")),
      fold("Add bonuses", added(form, bonuses)),
      fold("Constrain the values", added(form, advanced)),
    ],
    /** Tells each box which of the request's bonuses are its own. @param {string[]} asked */
    place(asked = []) {
      const own = (/** @type {string} */ kind) =>
        asked.flatMap((name, index) => (name.startsWith(kind) ? `/bonuses/${index}` : []));
      [bulk.pointers, pairs.pointers] = [own("bulk:"), own("pair:")];
    },
  };
}

export const stepField = () =>
  choiceField(
    "step",
    "Keep the values to",
    { 1: "Whole", "1/2": "Halves", "1/4": "Quarters", "1/10": "Tenths", "": "Any" },
    { initial: "" },
  );

/** @param {Form} form */
export function tableSettings(form) {
  const fields = [
    linesField("where", "Keep only these rows", {
      rows: 1,
      placeholder: "such as Type = Minion",
      hint: "One on each line.",
    }),
    menuField("blank_points", "A card with no points", {
      "": "Ask me",
      zero: "Has 0 points",
      skip: "Is left out",
    }),
    menuField("notation", "Costs are written", {
      "": GUESSED,
      characters: "As letters: YYRG",
      words: "In words: 2 wood, 1 clay",
      mana: "As mana: 2GG",
    }),
    menuField("decimal", "Decimal mark", { "": GUESSED, point: "Point: 1.5", comma: "Comma: 1,5" }),
    menuField("separator", "Separator", {
      "": GUESSED,
      comma: "Comma",
      semicolon: "Semicolon",
      tab: "Tab",
      pipe: "Pipe",
      spaces: "Spaces",
    }),
    textField("header_line", "Line of the header", { hint: "0 if there is none." }),
    switchField("skip_bad_rows", "Skip rows that cannot be read"),
  ];
  form.adapt("where", (where = {}) => ({ where: whereText(where) }));
  return fold("Other ways to read it", [html("div", { class: "field-grid" }, added(form, fields))]);
}
