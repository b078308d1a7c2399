// The triangle of rounds: a row for each size of crew, the most junior pirate at the left.
import { gridChart } from "../charts/grid.js";
import { html } from "../core/dom.js";
import { brief, count, series, whole } from "../core/format.js";
import { legend, note, scroller, swatch } from "../core/layout.js";
import { failureOf } from "./rules.js";

/** @import { Failure } from "./rules.js" */
/** @import { Round, Rounds, Split } from "./types.js" */

const MOST_IN_FIGURES = 14;
const MOST_WITH_STORIES = 8;

/** Undefined beyond the crew. @param {Round} round @param {number} column */
const shareAt = ({ crew, allocation }, column) => allocation[crew - 1 - column];

/** The mean share, if it hangs on a lot. @param {Round} round @param {number} column */
function meanAt(round, column) {
  const mean = round.expected?.[round.crew - 1 - column];
  return mean && mean.exact !== String(shareAt(round, column)) ? brief(mean) : undefined;
}

/** @param {Round} round @param {number} column */
function fateAt(round, column) {
  const coins = shareAt(round, column);
  if (coins === null) return "dead";
  if (!Number.isInteger(shareAt(round, column + 1))) return "proposer";
  if (meanAt(round, column)) return "lot";
  return coins > 0 ? "paid" : "unpaid";
}

/** @param {Round} round @param {number} pirates in the whole crew */
function story(round, pirates) {
  const {
    crew,
    allocation: [own, ...others],
  } = round;
  const rank = pirates - crew + 1;
  if (own === null) return `Pirate ${rank} cannot buy enough votes.`;
  const inLot = (/** @type {number} */ index) => meanAt(round, crew - 2 - index);
  const sure = others.flatMap((coins, index) =>
    coins && !inLot(index) ? `${rank + 1 + index}` : [],
  );
  const drawn = others.filter((coins, index) => coins && inLot(index)).length;
  const bought = [
    sure.length > 0 && `${sure.length > 1 ? "pirates" : "pirate"} ${series(sure)}`,
    drawn > 0 && `${drawn} by lot`,
  ].filter(Boolean);
  const deal = bought.length > 0 ? `buys ${bought.join(" plus ")}` : "pays nobody";
  return `Pirate ${rank} ${deal}, and keeps ${own ? whole(own) : "nothing"}.`;
}

/** @param {Rounds} answer */
function inFigures({ rounds, first_tie }) {
  const heads = rounds.map((_, column) => html("th", { scope: "col" }, rounds.length - column));
  const rows = rounds.map((round) => {
    const cells = round.allocation.map((_, column) => {
      const coins = shareAt(round, column);
      return html(
        "td",
        { class: fateAt(round, column) },
        coins === null ? "✕" : (meanAt(round, column) ?? whole(coins)),
      );
    });
    return html("tr", {}, html("th", { scope: "row" }, `${round.crew} left`), cells, [
      rounds.slice(round.crew).map(() => html("td")),
      rounds.length <= MOST_WITH_STORIES &&
        html(
          "td",
          { class: "story" },
          story(round, rounds.length),
          round.crew === first_tie && html("b", {}, " (first tie)"),
        ),
    ]);
  });
  const head = html("tr", {}, html("th", { scope: "col" }, "Pirate"), heads);
  return scroller(
    "The rounds",
    html("table", { class: "cells" }, html("thead", {}, head), html("tbody", {}, rows)),
  );
}

/** @param {Round[]} rounds @param {Failure} failure */
function inColours(rounds, failure) {
  return gridChart({
    label: "The rounds",
    size: rounds.length,
    rowName: (row) => `${row + 1} left`,
    paint: (row, column) => (column > row ? null : [`--${fateAt(rounds[row], column)}`, 1]),
    describe(row, column) {
      if (column > row) return `With ${row + 1} left, this pirate is already gone.`;
      const coins = shareAt(rounds[row], column);
      const mean = meanAt(rounds[row], column);
      const fate =
        coins === null
          ? failure.one
          : `gets ${mean ? `${mean} on average` : count(coins ?? 0, "coin")}`;
      return `With ${row + 1} left, number ${row + 1 - column} among them ${fate}.`;
    },
  });
}

/** @param {Rounds} answer @param {Split} split of the whole crew, which may be larger */
export function roundsView(answer, split) {
  const { rounds, rules } = answer;
  const failure = failureOf(rules);
  return [
    note(
      "Each row is the split if only that many pirates were left, with the most junior at the ",
      "left. A proposer reads the row above his own, and buys the votes that come cheapest.",
      rounds.length < split.pirates && ` The picture stops at ${rounds.length} pirates.`,
    ),
    rounds.length <= MOST_IN_FIGURES ? inFigures(answer) : inColours(rounds, failure),
    legend([
      [swatch("proposer"), "proposer"],
      [swatch("paid"), "paid"],
      [swatch("unpaid"), "unpaid"],
      rules.favour === "random" && [swatch("lot"), "in a lot, with his mean share"],
      rounds.some(({ allocation }) => allocation[0] === null) && [swatch("dead"), failure.state],
    ]),
  ];
}
