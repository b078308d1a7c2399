// The form of Penney's game, and the requests that it describes.
import { button, fill, html } from "../core/dom.js";
import { choiceField, linesField, menuField, switchField, textField } from "../core/fields.js";
import { fold, sideBySide } from "../core/layout.js";
import { integer, items, lines, optional, unlessEmpty } from "../core/parse.js";
import { token } from "./symbols.js";

/** @import { Form } from "../core/form.js" */
/** @import { Game } from "./types.js" */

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
const USUAL_FACES = "123456";
const MOST_KEYS = 24;

/** @param {Form} form */
const kindOf = (form) => /** @type {Game["kind"]} */ (form.get("game.kind"));

/** @param {Form} form */
export function symbolsOf(form) {
  const die = form.get("game.faces") || USUAL_FACES;
  const roulette = form.get("game.green") === "itself" ? "RBG" : "RB";
  return [...new Set({ coin: "HT", die, deck: "RB", roulette }[kindOf(form)])];
}

/** The options that only one kind of game has. @param {Form} form */
function optionsByKind(form) {
  const text = (/** @type {Parameters<typeof textField>} */ ...field) =>
    form.add(textField(...field));
  return {
    coin: html("div", {}, text("game.heads", "Chance of heads", { placeholder: "1/2" })),
    die: html("div", {}, [
      text("game.faces", "Faces", { placeholder: USUAL_FACES, hint: "A character for each." }),
      text("game.weights", "Weights", { hint: "One for each face, such as 1 1 1 1 1 3." }),
    ]),
    deck: sideBySide(
      text("game.red", "Red cards", { placeholder: "26" }),
      text("game.black", "Black cards", { placeholder: "26" }),
    ),
    roulette: html("div", {}, [
      text("game.greens", "Green pockets", { placeholder: "2" }),
      form.add(menuField("game.green", "Green counts as", GREENS)),
    ]),
  };
}

/** Buttons that spell the pattern. @param {Form} form */
function keys(form) {
  const spell = (/** @type {string[]} */ symbols) => form.set({ pattern: symbols.join("") });
  const key = (/** @type {string} */ symbol) =>
    button(token(kindOf(form), symbol), () => spell([form.get("pattern"), symbol]), {
      class: "key",
      "aria-label": `Add ${symbol}`,
    });
  return [
    symbolsOf(form).slice(0, MOST_KEYS).map(key),
    button("Undo", () => spell([...form.get("pattern")].slice(0, -1))),
    button("Clear", () => spell([])),
  ];
}

/** `refresh` fits the form to its kind of game. @param {Form} form */
export function settings(form) {
  const keypad = html("div", { class: "keypad" });
  const kind = form.add(choiceField("game.kind", "Play with a", KINDS));
  const pattern = textField("pattern", "Your pattern", {
    initial: "HHT",
    pointers: ["/patterns"],
    extra: keypad,
  });
  const against = linesField("against", "Against", {
    rows: 1,
    placeholder: "the best reply",
    hint: "Or name the opponents, one on each line.",
    pointers: [],
  });
  const players = [form.add(pattern), form.add(against)];
  const options = optionsByKind(form);
  const rules = [
    menuField("score", "Who wins", SCORES, { hint: "A deck is usually played for tricks." }),
    textField("tosses", "Stop after this many draws", { placeholder: "no limit" }),
    switchField("reply", "Add the best reply to named opponents"),
  ].map((field) => form.add(field));
  let shownKeys = "";

  function refresh() {
    for (const [name, group] of Object.entries(options)) group.hidden = name !== kindOf(form);
    against.pointers = opponents(form).map((_, index) => `/patterns/${index + 1}`);
    const wantedKeys = [kindOf(form), ...symbolsOf(form)].join("");
    if (wantedKeys !== shownKeys) fill(keypad, keys(form)); // refilling would take the focus away
    shownKeys = wantedKeys;
  }

  return {
    content: [kind, players, fold("Change the rules", Object.values(options), rules)],
    refresh,
  };
}

/** @param {Form} form */
const opponents = (form) => lines(form.get("against"));

/** What all three routes take. @param {Form} form */
export function rulesOf(form) {
  const kind = kindOf(form);
  const options = {
    coin: { heads: optional(form.get("game.heads")) },
    die: {
      faces: form.get("game.faces") || undefined,
      weights: unlessEmpty(items(form.get("game.weights"))),
    },
    deck: { red: integer(form.get("game.red")), black: integer(form.get("game.black")) },
    roulette: { greens: integer(form.get("game.greens")), green: form.get("game.green") },
  };
  return {
    game: { kind, ...options[kind] },
    score: optional(form.get("score")),
    tosses: integer(form.get("tosses")),
  };
}

/** @param {Form} form */
export function playersOf(form) {
  return {
    patterns: [form.get("pattern"), ...opponents(form)],
    reply: form.get("reply") === "true" || undefined,
  };
}
