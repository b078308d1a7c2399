// The whole table as a heat map: in figures while they fit, and in shades beyond that.
import { gridChart } from "../charts/grid.js";
import { extent } from "../charts/plot.js";
import { button, html } from "../core/dom.js";
import { brief, clip, percent } from "../core/format.js";
import { legend, note, scroller, swatch } from "../core/layout.js";

/** @import { Table } from "./types.js" */

const MOST_IN_FIGURES = 16;
const LONGEST_FRACTION = 5;
/** The opacity of the least chance, which must differ from the blank diagonal. */
const PALEST = 0.1;

/** @param {Table} table @param {(pattern: string) => void} pick */
function inFigures({ patterns, matrix, replies }, pick) {
  const exact = matrix.flat().every((chance) => (chance?.exact.length ?? 0) <= LONGEST_FRACTION);
  const rows = patterns.map((pattern, row) => {
    const cells = matrix[row].map((chance, column) => {
      if (!chance) return html("td");
      const best = replies[column].reply === pattern;
      const lead = 2 * (chance.value ?? 0) - 1;
      const kind = `heat ${lead < 0 ? "seldom" : "often"}${best ? " best" : ""}`;
      const props = { class: kind, "--heat": Math.abs(lead) };
      const text = exact ? chance.exact : percent(chance.value);
      return html("td", { ...props, title: clip(chance.exact, 200) }, text);
    });
    const choose = button(pattern, () => pick(pattern), { class: "quiet", title: "Play this one" });
    return html("tr", {}, html("th", { scope: "row" }, choose), cells);
  });
  const heads = ["vs", ...patterns].map((title) => html("th", { scope: "col" }, title));
  const parts = [html("thead", {}, html("tr", {}, heads)), html("tbody", {}, rows)];
  return [
    scroller("The table", html("table", { class: "cells" }, parts)),
    legend([
      [swatch("seldom"), "under a half"],
      [swatch("often"), "over a half"],
      [swatch("best"), "the best reply to that column"],
    ]),
  ];
}

/** The shades span the table's own chances: a die's all lie near a half. @param {Table} table */
function inShades({ patterns, matrix }) {
  const { low, high } = extent(matrix.flat().flatMap((chance) => chance?.value ?? []));
  const shade = (/** @type {number} */ chance) =>
    high > low ? PALEST + ((1 - PALEST) * (chance - low)) / (high - low) : 0.5;
  const chart = gridChart({
    label: "The table",
    size: patterns.length,
    rowName: (row) => patterns[row],
    paint: (row, column) =>
      row === column ? null : ["--accent", shade(matrix[row][column]?.value ?? low)],
    describe(row, column) {
      const chance = matrix[row][column];
      if (!chance) return `${patterns[row]} cannot play against itself.`;
      const words = `${brief(chance)} (${percent(chance.value)})`;
      return `${patterns[row]} beats ${patterns[column]} with chance ${words}.`;
    },
  });
  return [chart, legend([[swatch("ramp"), `from ${percent(low)} to ${percent(high)}`]])];
}

/** @param {Table} table @param {(pattern: string) => void} pick */
export function heatView(table, pick) {
  const small = table.patterns.length <= MOST_IN_FIGURES;
  return [
    note("Each cell is the chance that the row’s pattern beats the column’s."),
    small ? inFigures(table, pick) : inShades(table),
  ];
}
