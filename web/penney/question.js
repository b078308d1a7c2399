// The requests that the form describes.
import { fraction, integer, items, lines, optional, unlessEmpty } from "../core/parse.js";

/** @import { Form } from "../core/form.js" */
/** @import { Game } from "./types.js" */

export const USUAL_FACES = "123456";

/** @param {Form} form */
export const kindOf = (form) => /** @type {Game["kind"]} */ (form.get("game.kind"));

/** @param {Form} form */
export function symbolsOf(form) {
  const die = form.get("game.faces") || USUAL_FACES;
  const roulette = form.get("game.green") === "itself" ? "RBG" : "RB";
  return [...new Set({ coin: "HT", die, deck: "RB", roulette }[kindOf(form)])];
}

/** "HTT, THH" is two patterns, but "H,T,T" spells one. @param {Form} form @param {string} line */
function listed(form, line) {
  const faces = symbolsOf(form);
  const commas = [...",，、;"].filter((comma) => !faces.includes(comma)).join("");
  const pieces = line.split(new RegExp(`[${commas}]`)).flatMap((piece) => optional(piece) ?? []);
  const inBrackets = pieces.some((piece) => piece.lastIndexOf("[") > piece.lastIndexOf("]"));
  const isSpelt = pieces.every((piece) => [...piece].length === 1);
  return pieces.length < 2 || inBrackets || isSpelt ? [line] : pieces;
}

/** Whether either box holds several patterns on one line. @param {Form} form */
export const holdsList = (form) =>
  [form.get("pattern"), ...lines(form.get("against"))].some(
    (line) => listed(form, line).length > 1,
  );

/**
 * The patterns in each box. Typing a list turns `split` on: a link without it means one pattern on
 * each line, whatever its commas.
 * @param {Form} form
 */
export function patternsOf(form) {
  const parted = (/** @type {string} */ line) =>
    form.get("split") === "true" ? listed(form, line) : [line];
  return { own: parted(form.get("pattern")), others: lines(form.get("against")).flatMap(parted) };
}

/** What all three routes take. @param {Form} form */
export function rulesOf(form) {
  const kind = kindOf(form);
  const options = {
    coin: { heads: fraction(form.get("game.heads")) },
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

/** The settings in use that are whole numbers. @param {Form} form */
export function countsOf(form) {
  const own = { coin: [], die: [], deck: ["game.red", "game.black"], roulette: ["game.greens"] };
  return ["tosses", ...own[kindOf(form)]];
}

/** The rules that a race has, and a table or an opening lacks. @param {Form} form */
export function variantsOf(form) {
  return {
    streams: form.get("streams") === "separate" ? "separate" : undefined,
    ties: form.get("ties") === "draw" ? undefined : form.get("ties"),
    start: form.get("start") || undefined,
  };
}

/** @param {Form} form */
export function raceOf(form) {
  const { own, others } = patternsOf(form);
  const patterns = [...own, ...others];
  const isAlone = patterns.length === 1 && form.get("alone") === "true";
  const reply = isAlone ? false : form.get("reply") === "true" || undefined;
  return { ...rulesOf(form), ...variantsOf(form), patterns, reply };
}
