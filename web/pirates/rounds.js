// The triangle of rounds: a row for each size of crew, the most junior pirate at the left.
import { gridChart } from "../charts/grid.js";
import { html } from "../core/dom.js";
import { count, series, whole } from "../core/format.js";
import { legend, note, scroller, swatch } from "../core/layout.js";

/** @import { Round } from "./types.js" */

/** More rounds than this would be thinner than a pixel on a phone. */
export const MOST_ROUNDS = 300;
const MOST_IN_FIGURES = 14;
const MOST_WITH_STORIES = 8;

/** Undefined beyond the crew. @param {Round} round @param {number} column */
const shareAt = ({ crew, allocation }, column) => allocation[crew - 1 - column];

/** @param {Round} round @param {number} column */
function fateAt(round, column) {
  const coins = shareAt(round, column);
  if (coins === null) return "dead";
  if (!Number.isInteger(shareAt(round, column + 1))) return "proposer";
  return coins > 0 ? "paid" : "unpaid";
}

/** @param {Round} round @param {number} pirates in the whole crew */
function story({ crew, allocation: [own, ...others] }, pirates) {
  const rank = pirates - crew + 1;
  if (own === null) return `Pirate ${rank} cannot buy enough votes.`;
  const paid = others.flatMap((coins, index) => (coins ? `${rank + 1 + index}` : []));
  const bought = `${paid.length > 1 ? "pirates" : "pirate"} ${series(paid)}`;
  const deal = paid.length > 0 ? `buys ${bought}` : "pays nobody";
  return `Pirate ${rank} ${deal}, and keeps ${own ? whole(own) : "nothing"}.`;
}

/** @param {Round[]} rounds */
function inFigures(rounds) {
  const heads = rounds.map((_, column) => html("th", { scope: "col" }, rounds.length - column));
  const rows = rounds.map((round) => {
    const cells = round.allocation.map((_, column) => {
      const coins = shareAt(round, column);
      return html("td", { class: fateAt(round, column) }, coins === null ? "✕" : whole(coins));
    });
    return html("tr", {}, html("th", { scope: "row" }, `${round.crew} left`), cells, [
      rounds.slice(round.crew).map(() => html("td")),
      rounds.length <= MOST_WITH_STORIES &&
        html("td", { class: "story" }, story(round, rounds.length)),
    ]);
  });
  const head = html("tr", {}, html("th", { scope: "col" }, "Pirate"), heads);
  return scroller(
    "The rounds",
    html("table", { class: "cells" }, html("thead", {}, head), html("tbody", {}, rows)),
  );
}

/** @param {Round[]} rounds */
function inColours(rounds) {
  return gridChart({
    label: "The rounds",
    size: rounds.length,
    rowName: (row) => `${row + 1} left`,
    paint: (row, column) => (column > row ? null : [`--${fateAt(rounds[row], column)}`, 1]),
    describe(row, column) {
      if (column > row) return `With ${row + 1} left, this pirate is already gone.`;
      const coins = shareAt(rounds[row], column);
      const fate = coins === null ? "goes overboard" : `gets ${count(coins ?? 0, "coin")}`;
      return `With ${row + 1} left, number ${row + 1 - column} among them ${fate}.`;
    },
  });
}

/** The runs of crew sizes whose first proposer dies, such as "45–47". @param {Round[]} rounds */
function doomedBands(rounds) {
  const doomed = (/** @type {number} */ crew) => rounds[crew - 1]?.allocation[0] === null;
  const crews = rounds.map(({ crew }) => crew).filter(doomed);
  const ends = crews.filter((crew) => !doomed(crew + 1));
  return crews
    .filter((crew) => !doomed(crew - 1))
    .map((start, band) => (start === ends[band] ? `${start}` : `${start}–${ends[band]}`));
}

/** @param {{rounds: Round[]}} answer */
export function roundsView({ rounds }) {
  const bands = doomedBands(rounds);
  return [
    note(
      "Each row is the split if only that many pirates were left, with the most junior at the ",
      "left. A proposer reads the row above his own, and buys the votes that come cheapest.",
      rounds.length === MOST_ROUNDS && ` The picture stops at ${MOST_ROUNDS} pirates.`,
    ),
    rounds.length <= MOST_IN_FIGURES ? inFigures(rounds) : inColours(rounds),
    legend([
      [swatch("proposer"), "proposer"],
      [swatch("paid"), "paid"],
      [swatch("unpaid"), "unpaid"],
      [swatch("dead"), "overboard"],
    ]),
    bands.length > 0 && note(`No plan can save the proposer in crews of ${series(bands, 12)}.`),
  ];
}
