// A square grid too large for a table, on a canvas. The pointer or the arrow keys read its cells.
import { html } from "../core/dom.js";
import { figure } from "./figure.js";

/**
 * @typedef {object} Grid
 * @property {string} label
 * @property {number} size its rows, and its columns
 * @property {(row: number, column: number) => [string, number] | null} paint the name of a CSS
 *   variable that holds a colour, and an opacity
 * @property {(row: number, column: number) => string} describe
 * @property {(row: number) => string} [rowName] about ten rows are named with it
 * @property {(most: number) => Band[]} [bands] names for runs of rows, and of the same columns
 */
/** @typedef {{first: number, size: number, name: string}} Band */

const WIDEST = 620;
const ROW_NAMES_WIDTH = 68;
const NAME_HEIGHT = 13;
/** @type {Record<string, [number, number] | undefined>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {Grid} grid @param {number} width */
function painted({ size, paint }, width) {
  const cell = Math.ceil((width * devicePixelRatio) / size);
  const side = cell >= 5 ? cell - 1 : cell;
  const canvas = html("canvas", { width: cell * size, height: cell * size });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const style = getComputedStyle(document.documentElement);
  let colour = "";
  for (let row = 0; row < size; row++) {
    for (let column = 0; column < size; column++) {
      const ink = paint(row, column);
      if (!ink) continue;
      if (ink[0] !== colour) context.fillStyle = style.getPropertyValue(ink[0]);
      [colour, context.globalAlpha] = ink;
      context.fillRect(column * cell, row * cell, side, side);
    }
  }
  return canvas;
}

/** About ten of them, evenly spaced. @param {Grid} grid */
function rowNames({ size, rowName }) {
  if (!rowName) return null;
  const step = Math.ceil(size / 10);
  return Array.from({ length: Math.floor(size / step) }, (_, index) => {
    const row = (index + 1) * step - 1;
    return html("span", { class: "row-name", "--row": row, "aria-hidden": "true" }, rowName(row));
  });
}

/** @param {Band} band */
const bandNames = ({ first, size, name }) =>
  ["down", "across"].map((side) =>
    html("span", { class: `band ${side}`, "--first": first, "--span": size }, name),
  );

/** @param {Grid} grid */
export function gridChart(grid) {
  const { size, label, describe } = grid;
  const readout = html("p", { class: "readout", role: "status" }, [
    "Point at a cell to read it, or move with the arrow keys.",
  ]);
  let [row, column] = [0, 0];

  /** @param {HTMLElement} board @param {number[]} place */
  function moveTo(board, place) {
    [row, column] = place.map((index) => Math.max(0, Math.min(size - 1, Math.floor(index))));
    board.style.setProperty("--at-row", String(row));
    board.style.setProperty("--at-column", String(column));
    readout.textContent = describe(row, column);
  }

  /** @param {number} room */
  function draw(room) {
    const width = Math.min(room - ROW_NAMES_WIDTH, WIDEST);
    const point = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      const { top, left } = board.getBoundingClientRect();
      moveTo(board, [((clientY - top) / width) * size, ((clientX - left) / width) * size]);
    };
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      const step = STEPS[event.key];
      if (!step) return;
      event.preventDefault();
      moveTo(board, [row + step[0], column + step[1]]);
    };
    const board = html(
      "div",
      {
        ...{ class: "grid", role: "application", "aria-label": label, tabindex: 0 },
        ...{ "--size": size, "--width": `${width}px`, "--margin": `${ROW_NAMES_WIDTH}px` },
        ...{ onpointermove: point, onpointerdown: point, onkeydown },
      },
      painted(grid, width),
      rowNames(grid),
      grid.bands?.(Math.floor(width / NAME_HEIGHT)).map(bandNames),
    );
    return board;
  }

  return [figure(draw), readout];
}
