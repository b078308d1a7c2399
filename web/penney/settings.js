// The form of Penney's game.
import { html } from "../core/dom.js";
import {
  choiceField,
  linesField,
  menuField,
  numberField,
  switchField,
  textField,
  unseenField,
} from "../core/fields.js";
import { fold, sideBySide } from "../core/layout.js";
import { keypad } from "./keypad.js";
import { holdsList, kindOf, patternsOf, symbolsOf, USUAL_FACES } from "./question.js";
import { DRAWS } from "./words.js";

/** @import { Field } from "../core/fields.js" */
/** @import { Form } from "../core/form.js" */

const KINDS = { coin: "Coin", die: "Die", deck: "Deck", roulette: "Wheel" };
const GREENS = {
  itself: "A third symbol, G",
  restart: "A fresh start for everyone",
  wild: "Either colour",
};
const SCORES = {
  "": "As usual for the game",
  first: "First to appear",
  tricks: "Most tricks",
  cards: "Most cards in tricks",
  occurrences: "Most appearances",
};
const TIES = { draw: "It is a draw", replay: "Start again", play_on: "Play on from there" };

/** The options that only one kind of game has. @param {Form} form */
function optionsByKind(form) {
  const text = (/** @type {Parameters<typeof textField>} */ ...field) =>
    form.add(textField(...field));
  const number = (/** @type {Parameters<typeof numberField>} */ ...field) =>
    form.add(numberField(...field));
  return {
    coin: html("div", {}, text("game.heads", "Chance of heads", { placeholder: "1/2" })),
    die: html("div", {}, [
      text("game.faces", "Faces", { placeholder: USUAL_FACES, hint: "A character for each." }),
      text("game.weights", "Weights", { hint: "One for each face, such as 1 1 1 1 1 3." }),
    ]),
    deck: sideBySide(
      number("game.red", "Red cards", { placeholder: "26" }),
      number("game.black", "Black cards", { placeholder: "26" }),
    ),
    roulette: html("div", {}, [
      number("game.greens", "Green pockets", { placeholder: "2" }),
      form.add(menuField("game.green", "Green counts as", GREENS)),
    ]),
  };
}

/** The rules of every kind of game. Some are worded for the kind in play. @param {Form} form */
function commonRules(form) {
  const streams = menuField("streams", "The players watch", { shared: "", separate: "" });
  const tosses = numberField("tosses", "Stop after", { placeholder: "no limit" });
  const start = textField("start", "Already come up", {
    placeholder: "nothing yet",
    hint: "Take up a game in the middle, after these symbols.",
  });
  const fields = [
    streams,
    menuField("ties", "If patterns appear together", TIES),
    start,
    menuField("score", "Who wins", SCORES, { hint: "A deck is usually played for tricks." }),
    tosses,
    switchField("reply", "Add the best reply to named opponents", { pointers: [] }),
    switchField("alone", "Play alone if no opponent is named"),
  ];
  return {
    start,
    elements: fields.map((field) => form.add(field)),
    refresh() {
      const kind = kindOf(form);
      const source = KINDS[kind].toLowerCase();
      const choices = [`The same ${source}`, `A ${source} each`];
      for (const option of streams.element?.querySelectorAll("option") ?? [])
        option.text = choices[option.index];
      tosses.label = `Stop after this many ${DRAWS[kind][1]}`;
      tosses.element?.querySelector("label")?.replaceChildren(tosses.label);
    },
  };
}

/** Says how the service's fixes change the boxes and switches. @param {Form} form */
function adaptFixes(form) {
  form.adapt("patterns", ([pattern, ...others]) => ({
    pattern,
    against: others.join("\n"),
    split: "",
  }));
  form.adapt("reply", (reply, { patterns }) => ({
    reply: String(reply === true && patterns.length > 1),
    alone: String(reply === false && patterns.length === 1),
  }));
}

/**
 * Each kind of game keeps its own patterns, since its symbols are its own.
 * @param {Form} form @param {Field[]} fields those that are kept, the user's pattern first
 */
function patternsByKind(form, fields) {
  /** @type {Map<string, string[]>} */
  const kept = new Map();
  return {
    keep: () =>
      kept.set(
        kindOf(form),
        fields.map((field) => field.read()),
      ),
    recall() {
      const [first, second = first] = symbolsOf(form);
      const texts = kept.get(kindOf(form)) ?? [first + first + second];
      for (const [index, field] of fields.entries()) field.write(texts[index] ?? "");
    },
  };
}

/** `refresh` fits the form to its settings, and `edited` follows the user. @param {Form} form */
export function settings(form) {
  const keys = keypad(form);
  const kind = form.add(choiceField("game.kind", "Play with a", KINDS));
  const pattern = textField("pattern", "Your pattern", {
    initial: "HHT",
    pointers: ["/patterns", "/reply"],
    extra: keys.element,
  });
  const against = linesField("against", "Against", {
    rows: 1,
    placeholder: "the best reply",
    hint: "Or name the opponents, with commas between.",
    pointers: [],
  });
  const split = unseenField("split", /^true$/);
  const players = [pattern, against, split].map((field) => form.add(field));
  const options = optionsByKind(form);
  const rules = commonRules(form);
  const wildcards = html("p", { class: "hint field" }, [
    "In a pattern, ? is any symbol, [246] is one of those faces, and HHH|TTT is either run.",
  ]);
  const memory = patternsByKind(form, [pattern, against, split, rules.start]);
  adaptFixes(form);

  function refresh() {
    for (const [name, group] of Object.entries(options)) group.hidden = name !== kindOf(form);
    const { own, others } = patternsOf(form);
    against.pointers = others.map((_, index) => `/patterns/${own.length + index}`);
    const spaced = [...own, ...others].findIndex((text) => /[\s,，、-]/.test(text.trim()));
    form.notices.places = { joined_pattern: `/patterns/${Math.max(spaced, 0)}` };
    keys.refresh();
    rules.refresh();
    memory.keep();
  }

  /** @param {string} name */
  function edited(name) {
    if (name === "game.kind") memory.recall();
    if (name === "pattern") keys.claim();
    if (name === "pattern" || name === "against") split.write(holdsList(form) ? "true" : "");
    refresh();
  }

  const more = fold("Change the rules", Object.values(options), rules.elements, wildcards);
  return { content: [kind, players, more], refresh, edited };
}
