// The service's states as a graph, with names that a reader can follow.
import { brief, clip, decimal, percent } from "../core/format.js";
import { patternName } from "./words.js";

/** @import { Worked } from "./types.js" */
/**
 * @typedef {object} Node
 * @property {string} name
 * @property {[string, string]} lines its name and its figure, as short as a circle needs them
 * @property {string} kind its classes
 * @property {{label: string, to: number}[]} edges one for all the symbols that lead to one place
 */
/** @typedef {{nodes: Node[]}} Graph the states in the service's order, and then the endings */

const MOST_LISTED = 3;
const [LONGEST_NAME, LONGEST_FRACTION] = [7, 5];

/** The end of a run, which is the part that matters. @param {string} run @param {number} longest */
function tail(run, longest) {
  const symbols = [...run];
  return symbols.length > longest ? `…${symbols.slice(1 - longest).join("")}` : run;
}

/** @param {Worked} race @param {number[]} winners @returns {Node} */
function ending(race, winners) {
  if (winners.length !== 1) return { name: "a draw", lines: ["draw", ""], kind: "end", edges: [] };
  const [seat] = winners;
  const name = `${patternName(race, seat)} wins`;
  const { pattern } = race.players[seat];
  const isClear = [...pattern].length <= LONGEST_NAME && patternName(race, seat) === pattern;
  const rival = race.players.length > 2 ? `no. ${seat + 1}` : "rival";
  /** @type {Node["lines"]} */
  const lines = isClear ? [pattern, "wins"] : seat === 0 ? ["you", "win"] : [rival, "wins"];
  return { name, lines, kind: `end seat-${seat}`, edges: [] };
}

/** @param {Worked} race @returns {Graph} */
export function statesOf(race) {
  const { states } = race.working;
  const isSeparate = race.streams === "separate";
  const parted = (/** @type {string} */ text) =>
    isSeparate
      ? text
          .split(",")
          .map((own) => own || "–")
          .join(",")
      : text;
  /** @type {Map<number, Node>} by the winner's seat, or -1 for a draw */
  const endings = new Map();

  /** @param {Worked["working"]["states"][0]["next"][0]} step */
  function target({ state, winners = [] }) {
    if (state !== undefined) return state;
    const seat = winners.length === 1 ? winners[0] : -1;
    if (!endings.has(seat)) endings.set(seat, ending(race, winners));
    return states.length + [...endings.keys()].indexOf(seat);
  }

  const nodes = states.map(({ seen, next, wins, mean_duration }, index) => {
    const steps = Object.entries(next).map(([symbol, step]) => ({ symbol, to: target(step) }));
    const groups = [...new Set(steps.map(({ to }) => to))].map((to) => ({
      to,
      symbols: steps.filter((step) => step.to === to).map(({ symbol }) => symbol),
    }));
    const many = groups.filter(({ symbols }) => symbols.length > MOST_LISTED);
    const edges = groups.map(({ to, symbols }) => {
      const isRest = many.length === 1 && many[0].to === to;
      const rest = groups.length > 1 ? "other" : "any";
      return {
        to,
        label: isRest ? rest : clip(symbols.map(parted).join(isSeparate ? "; " : " "), 16),
      };
    });
    const name = seen === "" ? (index === 0 ? "start" : "none") : parted(seen);
    const number = race.players.length > 1 ? wins[0] : mean_duration;
    const rounded = race.players.length > 1 ? percent(number.value) : decimal(number.value ?? 0);
    const figure = number.exact.length <= LONGEST_FRACTION ? brief(number) : rounded;
    const lines = /** @type {Node["lines"]} */ ([tail(name, LONGEST_NAME), figure]);
    return { name: tail(name, 24), lines, kind: index === 0 ? "first" : "", edges };
  });
  return { nodes: [...nodes, ...endings.values()] };
}
