// The pirates' form, and the game that it describes.
import { menuField, switchField, textField } from "../core/fields.js";
import { fold, sideBySide } from "../core/layout.js";
import { integer, items, optional, unlessBlank } from "../core/parse.js";

/** @import { Form } from "../core/form.js" */

const FAVOURS = { junior: "The most junior", senior: "The most senior" };

/** @param {Form} form */
export function settings(form) {
  const rules = [
    textField("rules.quorum", "Quorum", {
      placeholder: "1/2",
      hint: "The share of the votes that a plan needs.",
    }),
    switchField("rules.strict", "A plan needs more than that share"),
    switchField("rules.proposer_votes", "The proposer votes", { initial: "true" }),
    textField("rules.greed", "Greed", {
      placeholder: "1",
      hint: "The extra coins that buy a vote: one number, or one for each pirate, senior first.",
    }),
    textField("rules.minimum", "Minimum", {
      placeholder: "0",
      hint: "The least that a pirate in no danger accepts: one number, or one for each.",
    }),
    textField("rules.bloodlust", "Bloodlust", {
      placeholder: "0",
      hint: "What each death is worth to a pirate, in coins.",
    }),
    menuField("rules.favour", "Bought first among equals", FAVOURS),
  ];
  return [
    sideBySide(
      form.add(textField("pirates", "Pirates", { initial: "5" })),
      form.add(textField("coins", "Coins", { initial: "100" })),
    ),
    fold(
      "Change the rules",
      rules.map((field) => form.add(field)),
    ),
  ];
}

/**
 * "10,200,300" is a list for a crew of three, and one number for any other. "1,000" is no list.
 * @param {string} text @param {unknown} crew
 * @param {number} juniors how many of a list's last items to keep
 */
function oneOrEach(text, crew, juniors) {
  const [one, each] = [integer(text), items(text)];
  const fitsCrew = each.length === crew && !each.some((item) => /^0\d/.test(item));
  const isList = each.length > 1 && (fitsCrew || typeof one === "string");
  return isList ? each.slice(-juniors).map(integer) : one;
}

/** The request for the whole crew, or its most junior only. @param {Form} form */
export function game(form, juniors = Infinity) {
  const pirates = integer(form.get("pirates"));
  return {
    pirates: typeof pirates === "number" ? Math.min(pirates, juniors) : pirates,
    coins: integer(form.get("coins")),
    rules: unlessBlank({
      quorum: optional(form.get("rules.quorum")),
      strict: form.get("rules.strict") === "true" || undefined,
      proposer_votes: form.get("rules.proposer_votes") === "true" ? undefined : false,
      greed: oneOrEach(form.get("rules.greed"), pirates, juniors),
      minimum: oneOrEach(form.get("rules.minimum"), pirates, juniors),
      bloodlust: optional(form.get("rules.bloodlust")),
      favour: form.get("rules.favour") === "senior" ? "senior" : undefined,
    }),
  };
}
