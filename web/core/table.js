// A table that shows any number of rows a page at a time, and sorts by the columns that can.
import { button, fill, html } from "./dom.js";
import { whole } from "./format.js";
import { scroller } from "./layout.js";

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: Row) => import("./dom.js").Child} cell
 * @property {string} [kind] a class: "number", or "prose" for a column that takes the spare room
 * @property {(one: Row, other: Row) => number} [compare] the order that the first click gives
 * @property {boolean} [descending] whether that order is from the largest down
 */

/**
 * @template Row
 * @param {string} label @param {Row[]} rows @param {(Column<Row> | false)[]} wanted
 * @param {{sortedBy?: string, pageRows?: number}} [options] `sortedBy` is a column's title
 */
export function table(label, rows, wanted, { sortedBy, pageRows = 12 } = {}) {
  const columns = wanted.filter((column) => column !== false);
  const headers = columns.map((column) => {
    const title = column.compare ? button(column.title, () => sort(column)) : column.title;
    return html("th", { scope: "col", class: column.kind }, title);
  });
  const body = html("tbody");
  const place = html("span", { role: "status" });
  const previous = button("Previous", () => show(first - pageRows));
  const next = button("Next", () => show(first + pageRows));
  let ordered = rows;
  let first = 0;

  /** @param {number} start */
  function show(start) {
    if (start < 0 || start >= rows.length) return;
    first = start;
    const page = ordered.slice(first, first + pageRows);
    const cells = (/** @type {Row} */ row) =>
      columns.map(({ kind, cell }) => html("td", { class: kind }, cell(row)));
    fill(
      body,
      page.map((row) => html("tr", {}, cells(row))),
    );
    fill(place, `${whole(first + 1)}–${whole(first + page.length)} of ${whole(rows.length)}`);
    previous.ariaDisabled = String(first === 0);
    next.ariaDisabled = String(first + pageRows >= rows.length);
  }

  /** @param {Column<Row>} column */
  function sort(column) {
    const { compare, descending } = column;
    if (!compare) return;
    const header = headers[columns.indexOf(column)];
    const [usual, reverse] = descending ? ["descending", "ascending"] : ["ascending", "descending"];
    const again = header.ariaSort === usual;
    for (const other of headers) other.ariaSort = null;
    header.ariaSort = again ? reverse : usual;
    ordered = rows.toSorted(again ? (one, other) => compare(other, one) : compare);
    show(0);
  }

  const initial = columns.find((column) => column.title === sortedBy);
  if (initial) sort(initial);
  else show(0);
  return [
    scroller(label, html("table", {}, html("thead", {}, html("tr", {}, headers)), body)),
    rows.length > pageRows && html("div", { class: "pager" }, place, previous, next),
  ];
}

/**
 * Makes a column sortable, largest first.
 * @template Row @param {(row: Row) => number} size
 */
export const largestFirst = (size) => ({
  descending: true,
  compare: (/** @type {Row} */ one, /** @type {Row} */ other) => size(other) - size(one),
});
