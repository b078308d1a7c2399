// Patterns drawn as the coins, cards or faces that they are. Each token carries its letter.
import { html } from "../core/dom.js";
import { clip, whole } from "../core/format.js";

/** @import { Game } from "./types.js" */

/** What one draw is called, and several. @type {Record<Game["kind"], [string, string]>} */
export const DRAWS = {
  coin: ["toss", "tosses"],
  die: ["roll", "rolls"],
  deck: ["card", "cards"],
  roulette: ["spin", "spins"],
};
const MOST_TOKENS = 12;

/** @param {Game["kind"]} kind @param {string} symbol @param {import("../core/dom.js").Props} [props] */
export const token = (kind, symbol, props = {}) =>
  html("span", { class: `token ${kind}`, "data-symbol": symbol, ...props }, symbol);

/** @param {Game["kind"]} kind @param {string} pattern */
export function tokens(kind, pattern) {
  const symbols = [...pattern];
  const hidden = symbols.length - MOST_TOKENS;
  return html(
    "span",
    { class: "tokens", role: "img", "aria-label": clip(pattern) },
    symbols.slice(0, MOST_TOKENS).map((symbol) => token(kind, symbol)),
    hidden > 0 && html("small", {}, `and ${whole(hidden)} more`),
  );
}

/** A pattern in running text. @param {string} pattern */
export const spelt = (pattern) => clip(pattern, 16);
