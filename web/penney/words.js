// What the tab calls things: players, draws, chances and the rules of a game.
import { clip, count, series, whole } from "../core/format.js";

/** @import { Exact } from "../core/types.js" */
/** @import { Game, Race } from "./types.js" */

/** What one draw is called, and several. @type {Record<Game["kind"], [string, string]>} */
export const DRAWS = {
  coin: ["toss", "tosses"],
  die: ["roll", "rolls"],
  deck: ["card", "cards"],
  roulette: ["spin", "spins"],
};
/** What the scores count. */
export const POINTS = {
  first: "points",
  tricks: "tricks",
  cards: "cards",
  occurrences: "appearances",
};
const SOURCES = { coin: "coin", die: "die", deck: "deck", roulette: "wheel" };
const TIES = {
  draw: "If patterns appear together, the game is drawn.",
  replay: "If patterns appear together, everyone starts again.",
  play_on: "If patterns appear together, play goes on from there.",
};
const GREENS = {
  itself: "a third symbol, G",
  restart: "a fresh start for everyone",
  wild: "either colour",
};

/** A pattern in running text. @param {string} pattern */
export const spelt = (pattern) => clip(pattern, 16);

/** A percentage to two places, never rounded to impossible or certain. @param {Exact} number */
export function chance({ exact, value }) {
  const share = 100 * (value ?? 0);
  if (share < 0.01 && exact !== "0") return "<0.01%";
  if (share > 99.99 && exact !== "1") return ">99.99%";
  return `${Number(share.toFixed(2))}%`;
}

/** @param {Race} race @param {number} seat */
export function seatName({ players, best_reply }, seat) {
  if (seat === 0) return "You";
  if (best_reply && seat === players.length - 1) return "Best reply";
  return players.length > 2 ? `Player ${seat + 1}` : "Opponent";
}

/** A player's pattern, and whose it is if another has it too. @param {Race} race @param {number} seat */
export function patternName(race, seat) {
  const { pattern } = race.players[seat];
  const isShared = race.players.some((other, index) => index !== seat && other.pattern === pattern);
  return isShared ? `${spelt(pattern)} (${seatName(race, seat).toLowerCase()})` : spelt(pattern);
}

/** @param {Pick<Race, "game" | "score" | "tosses">} rules */
function scoring({ game, score, tosses = 0 }) {
  const length = count(tosses, ...DRAWS[game.kind]);
  const trick =
    "Each time a pattern appears, its owner takes a trick, and the matching starts afresh.";
  return {
    first: tosses > 0 && `It is a draw if no pattern appears within ${length}.`,
    tricks: `Tricks decide. ${trick} Whoever has most tricks after ${length} wins.`,
    cards: `Cards decide. ${trick} A trick holds all that was drawn since the last, and whoever holds most after ${length} wins.`,
    occurrences: `Appearances decide. The pattern that appears most often in ${length} wins, and overlapping runs all count.`,
  }[score];
}

/** What is played with, unless it is a fair coin or die. @param {Game} game */
function equipment(game) {
  if (game.kind === "coin")
    return game.heads !== "1/2" && `The chance of heads is ${clip(game.heads, 20)}.`;
  if (game.kind === "deck")
    return `The deck has ${whole(game.red)} red and ${count(game.black, "black card")}.`;
  if (game.kind === "roulette")
    return `The wheel has ${count(game.greens, "green pocket")}, and green is ${GREENS[game.green]}.`;
  const weights = game.weights.map((weight) => clip(weight, 12));
  return new Set(game.weights).size > 1 && `The die is loaded, with weights ${series(weights)}.`;
}

/** Every rule that differs from the classic game's, in sentences. @param {Race} race */
export function rulesInWords(race) {
  const { game, score, streams, ties, start, draw, tosses } = race;
  const sentences = [
    equipment(game),
    streams === "separate" && `Each player has a ${SOURCES[game.kind]} of their own.`,
    start && `Everything counts from the moment when ${spelt(start)} has come up.`,
    game.kind === "deck" && score === "first" && "The first pattern to appear wins.",
    race.players.length > 1 && scoring(race),
    (ties || (draw.exact !== "0" && !tosses)) && TIES[ties ?? "draw"],
  ];
  return sentences.filter(Boolean).join(" ");
}
