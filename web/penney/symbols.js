// Patterns drawn as the coins, cards or faces that they are. Each token carries its letter.
import { html } from "../core/dom.js";
import { clip, whole } from "../core/format.js";

/** @import { Game } from "./types.js" */

const MOST_TOKENS = 12;

/**
 * A pattern as the service spells it: its alternatives, each a list of places such as "H", "?" or
 * "[246]". A mark that is one of a die's faces is a face.
 * @param {Game} game @param {string} pattern
 */
export function alternatives(game, pattern) {
  const isMark = (/** @type {string} */ mark) => game.kind !== "die" || !game.faces.includes(mark);
  const place = isMark("[") && isMark("]") ? /\[.+?\]|./gsu : /./gsu;
  return (isMark("|") ? pattern.split("|") : [pattern]).map((run) => [...(run.match(place) ?? [])]);
}

/** Whether a place takes several symbols. @param {Game} game @param {string} place */
const isWild = (game, place) =>
  [...place].length > 1 || (place === "?" && !(game.kind === "die" && game.faces.includes("?")));

/** Whether a pattern is one run of symbols. @param {Game} game @param {string} pattern */
export function isPlain(game, pattern) {
  const runs = alternatives(game, pattern);
  return runs.length === 1 && !runs[0].some((place) => isWild(game, place));
}

/**
 * How many of these symbols make up the pattern that has appeared at their end.
 * @param {Game} game @param {string} pattern @param {string[]} symbols
 */
export function matchedLength(game, pattern, symbols) {
  const joker = game.kind === "roulette" && game.green === "wild" ? "G" : null;
  const takes = (/** @type {string} */ place, /** @type {string | undefined} */ symbol) =>
    !symbol || symbol === joker || place.includes(symbol) || (place === "?" && isWild(game, place));
  const runs = alternatives(game, pattern);
  const found = runs.find((run) =>
    run.every((place, k) => takes(place, symbols.at(k - run.length))),
  );
  return (found ?? runs[0]).length;
}

/** @param {Game["kind"]} kind @param {string} symbol */
export const token = (kind, symbol) =>
  html("span", { class: `token ${kind}`, "data-symbol": symbol }, symbol);

/** A place that takes any symbol, or those listed. @param {string} text */
export const wildToken = (text) => html("span", { class: "token wild" }, clip(text, 8));

/** @param {Game} game @param {string} pattern */
export function tokens(game, pattern) {
  const drawn = (/** @type {string} */ place) =>
    isWild(game, place) ? wildToken(place.slice(1, -1) || place) : token(game.kind, place);
  const places = alternatives(game, pattern).flatMap((run, index) =>
    run.map((place, k) => ({ place, parted: index > 0 && k === 0 })),
  );
  const hidden = places.length - MOST_TOKENS;
  return html(
    "span",
    { class: "tokens", role: "img", "aria-label": clip(pattern) },
    places
      .slice(0, MOST_TOKENS)
      .map(({ place, parted }) => [parted && html("small", {}, "or"), drawn(place)]),
    hidden > 0 && html("small", {}, `and ${whole(hidden)} more`),
  );
}
