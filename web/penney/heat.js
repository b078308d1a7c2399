// The whole table as a heat map: in figures where they fit, and in shades where they do not.
import { figure } from "../charts/figure.js";
import { gridChart } from "../charts/grid.js";
import { extent } from "../charts/plot.js";
import { button, html } from "../core/dom.js";
import { brief, clip } from "../core/format.js";
import { legend, note, scroller, swatch } from "../core/layout.js";
import { chance } from "./words.js";

/** @import { Exact } from "../core/types.js" */
/** @import { Table } from "./types.js" */

const LONGEST_FRACTION = 5;
/** A phone has room for this many columns of figures. A wider screen needs this width for each. */
const [ALWAYS_IN_FIGURES, COLUMN_WIDTH] = [8, 42];
/** The opacity of an even match, which must differ from the blank diagonal. */
const PALEST = 0.08;
/** Under 1, so that a few lopsided matches do not leave the rest blank. */
const CONTRAST = 0.6;

/** Wins less losses. Where games are drawn, under a half may still be ahead. @param {Table} table @param {number} row @param {number} column */
const leadOf = ({ matrix }, row, column) =>
  (matrix[row][column]?.value ?? 0) - (matrix[column][row]?.value ?? 0);

/** @returns {[HTMLElement, string][]} */
const hues = () => [
  [swatch("often"), "the row wins more than it loses"],
  [swatch("seldom"), "it loses more"],
];

/** In whole percents, short of the ends. @param {Exact} number */
function rounded({ exact, value }) {
  const share = Math.round(100 * (value ?? 0));
  if (share === 0 && exact !== "0") return "<1%";
  return share === 100 && exact !== "1" ? ">99%" : `${share}%`;
}

/** @param {Table} table @param {(pattern: string) => void} pick @param {number} room for each column */
function inFigures(table, pick, room) {
  const { patterns, matrix, replies } = table;
  const exact = matrix.flat().every((cell) => (cell?.exact.length ?? 0) <= LONGEST_FRACTION);
  const decimals = room >= 1.5 * COLUMN_WIDTH ? chance : rounded;
  const rows = patterns.map((pattern, row) => {
    const cells = matrix[row].map((cell, column) => {
      if (!cell) return html("td");
      const best = replies[column].reply === pattern;
      const lead = leadOf(table, row, column);
      const kind = `heat ${lead < 0 ? "seldom" : "often"}${best ? " best" : ""}`;
      const props = { class: kind, "--heat": Math.abs(lead), title: clip(cell.exact, 200) };
      return html("td", props, exact ? cell.exact : decimals(cell));
    });
    const choose = button(pattern, () => pick(pattern), { class: "quiet", title: "Play this one" });
    return html("tr", {}, html("th", { scope: "row" }, choose), cells);
  });
  const heads = ["vs", ...patterns].map((title) => html("th", { scope: "col" }, title));
  const parts = [html("thead", {}, html("tr", {}, heads)), html("tbody", {}, rows)];
  const kind = room < 1.5 * COLUMN_WIDTH ? "cells matchups tight" : "cells matchups";
  return [
    scroller("The table", html("table", { class: kind }, parts)),
    legend([...hues(), [swatch("best"), "the best reply to that column"]]),
  ];
}

/**
 * Names for at most so many runs of patterns. They are in symbol order, so a run shares its start.
 * @param {Table} table @param {number} most
 */
function bandsOf({ patterns, length }, most) {
  for (let kept = length; kept > 0; kept--) {
    const start = (/** @type {string} */ pattern) => [...pattern].slice(0, kept).join("");
    const starts = [...new Set(patterns.map(start))];
    const size = patterns.length / starts.length;
    if (starts.length <= most)
      return starts.map((name, k) => ({
        first: k * size,
        size,
        name: kept < length ? `${name}…` : name,
      }));
  }
  const step = Math.ceil(patterns.length / most);
  return patterns.flatMap((name, first) => (first % step ? [] : { first, size: 1, name }));
}

/** The shades span the table's own leads: a die's are all slight. @param {Table} table */
function inShades(table) {
  const { patterns, matrix } = table;
  const widest = extent(
    patterns.flatMap((_, row) => patterns.map((_, column) => leadOf(table, row, column))),
  ).high;
  const chart = gridChart({
    label: "The table",
    size: patterns.length,
    bands: (most) => bandsOf(table, most),
    paint(row, column) {
      const lead = leadOf(table, row, column);
      const hue = lead === 0 ? "--edge" : lead < 0 ? "--paprika" : "--teal";
      return row === column
        ? null
        : [hue, PALEST + (1 - PALEST) * (Math.abs(lead) / (widest || 1)) ** CONTRAST];
    },
    describe(row, column) {
      const cell = matrix[row][column];
      if (!cell) return `${patterns[row]} cannot play against itself.`;
      return `${patterns[row]} beats ${patterns[column]} with chance ${brief(cell)} (${chance(cell)}).`;
    },
  });
  return [chart, legend(hues())];
}

/** @param {Table} table @param {(pattern: string) => void} pick */
export function heatView(table, pick) {
  const { patterns, replies } = table;
  const hasDraws = replies.some(({ draw }) => draw.exact !== "0");
  return [
    note(
      "Each cell is the chance that the row’s pattern beats the column’s.",
      hasDraws && " Some games are drawn, so a cell and its mirror image need not add up to 100%.",
    ),
    figure((width) => {
      const room = width / (patterns.length + 1);
      const fits = patterns.length <= ALWAYS_IN_FIGURES || room >= COLUMN_WIDTH;
      return fits ? inFigures(table, pick, room) : inShades(table);
    }),
  ];
}
