// The pirates' form, and the game that it describes.
import { choiceField, menuField, numberField, switchField, textField } from "../core/fields.js";
import { fold, sideBySide } from "../core/layout.js";
import { fraction, integer, items, unlessBlank, unlessEmpty } from "../core/parse.js";

/** @import { Form } from "../core/form.js" */
/** @typedef {ReturnType<typeof rulesOf>} Rules */

const FAVOURS = {
  junior: "The most junior",
  senior: "The most senior",
  random: "Drawn by lot",
};
const RISKS = {
  neutral: "Its mean: he is neutral",
  cautious: "Its worst: he is cautious",
  hopeful: "Its best: he is hopeful",
};

/** The settings that hold numbers of pirates or coins. */
export const AMOUNTS = [
  "pirates",
  "coins",
  "rules.votes",
  "rules.greed",
  "rules.minimum",
  "rules.bloodlust",
];

/** `refresh` hides what the other rules make pointless. @param {Form} form */
export function settings(form) {
  const vote = [
    textField("rules.quorum", "Quorum", {
      placeholder: "1/2",
      hint: "The share of the votes that a plan needs.",
    }),
    switchField("rules.strict", "A plan needs more than that share"),
    switchField("rules.proposer_votes", "The proposer votes", { initial: "true" }),
    numberField("rules.votes", "Or the votes needed, by crew size", {
      placeholder: "such as 1, 1, 2, 3, 3",
      hint: "For a crew of 1, of 2, and so on up to all the pirates.",
    }),
    choiceField("rules.rejected", "If his plan fails, he", {
      dies: "Dies",
      expelled: "Is expelled",
    }),
  ];
  const risk = menuField("rules.risk", "A voter rates a draw by", RISKS);
  const voters = [
    menuField("rules.favour", "Bought first among equals", FAVOURS),
    risk,
    numberField("rules.greed", "Greed", {
      placeholder: "1",
      hint: "The extra coins that buy a vote: one number, or one for each pirate, senior first.",
    }),
    numberField("rules.minimum", "Minimum", {
      placeholder: "0",
      hint: "The least that a pirate in no danger accepts: one number, or one for each.",
    }),
    numberField("rules.bloodlust", "Bloodlust", {
      placeholder: "0",
      hint: "What each death or expulsion is worth to a pirate, in coins.",
    }),
  ];
  const content = [
    sideBySide(
      form.add(numberField("pirates", "Pirates", { initial: "5" })),
      form.add(numberField("coins", "Coins", { initial: "100" })),
    ),
    fold(
      "Change the rules",
      [...vote, ...voters].map((field) => form.add(field)),
    ),
  ];
  const refresh = () => risk.element?.toggleAttribute("hidden", !drawsLots(form));
  return { content, refresh };
}

/** @param {Form} form */
export const drawsLots = (form) => form.get("rules.favour") === "random";

/** @param {string[]} list @param {unknown} crew */
const fits = (list, crew) => list.length === crew && !list.some((item) => /^0\d/.test(item));

/** A number for each pirate. In "1,000, 0, 250" only some commas part them. @param {string} text @param {unknown} crew */
export function amounts(text, crew) {
  const spaced = text.split(/[,;]?\s+|;/).filter(Boolean);
  const isSpaced = !fits(items(text), crew) && (fits(spaced, crew) || text.includes(";"));
  return (isSpaced ? spaced : items(text)).map(integer);
}

/**
 * "10,200,300" is a list for a crew of three, and one number for any other. "1,000" is no list.
 * @param {string} text @param {unknown} crew
 * @param {number} juniors how many of a list's last items to keep
 */
function oneOrEach(text, crew, juniors) {
  const [one, each] = [integer(text), items(text)];
  const isList = each.length > 1 && (fits(each, crew) || typeof one === "string");
  return isList ? amounts(text, crew).slice(-juniors) : one;
}

/** The rules that differ from the classic ones. @param {Form} form */
export function rulesOf(form, juniors = Infinity) {
  const pirates = integer(form.get("pirates"));
  const unless = (/** @type {string} */ usual, /** @type {string} */ name) =>
    form.get(name) === usual ? undefined : form.get(name);
  return {
    quorum: fraction(form.get("rules.quorum")),
    strict: form.get("rules.strict") === "true" || undefined,
    proposer_votes: form.get("rules.proposer_votes") === "true" ? undefined : false,
    votes: unlessEmpty(amounts(form.get("rules.votes"), pirates).slice(0, juniors)),
    rejected: unless("dies", "rules.rejected"),
    greed: oneOrEach(form.get("rules.greed"), pirates, juniors),
    minimum: oneOrEach(form.get("rules.minimum"), pirates, juniors),
    bloodlust: fraction(form.get("rules.bloodlust")),
    favour: unless("junior", "rules.favour"),
    risk: drawsLots(form) ? unless("neutral", "rules.risk") : undefined,
  };
}

/** The request for the whole crew, or its most junior only. @param {Form} form */
export function game(form, juniors = Infinity) {
  const pirates = integer(form.get("pirates"));
  return {
    pirates: typeof pirates === "number" ? Math.min(pirates, juniors) : pirates,
    coins: integer(form.get("coins")),
    rules: unlessBlank(rulesOf(form, juniors)),
  };
}
