// What the charts share that have a line for each player.
import { svg } from "../core/dom.js";
import { decimal } from "../core/format.js";
import { legend, note } from "../core/layout.js";
import { patternName } from "./words.js";

/** As many as have a line style of their own. */
export const MOST_LINES = 4;

/** @param {number} share */
export const percentTick = (share) => `${decimal(100 * share)}%`;

/** @param {number} seat @param {number[][]} points */
export const line = (seat, points) =>
  svg("path", { class: `series seat-${seat}`, d: `M${points.join("L")}` });

/**
 * An upright line, labelled on the side that has more room.
 * @param {string} label @param {{x: number, top: number, bottom: number, width: number}} place
 */
export function marker(label, { x, top, bottom, width }) {
  const [shift, anchor] = x > 0.65 * width ? [-6, "end"] : [6, "start"];
  return svg("g", { class: "marker" }, [
    svg("path", { d: `M${x} ${top}V${bottom}` }),
    svg("text", { x: x + shift, y: top + 12, "text-anchor": anchor }, label),
  ]);
}

/** @param {import("./types.js").Race} race */
export function linesLegend(race) {
  const shown = race.players.slice(0, MOST_LINES);
  const sample = (/** @type {number} */ seat) =>
    svg("svg", { width: 30, height: 8, "aria-hidden": "true" }, [
      svg("path", { class: `series seat-${seat}`, d: "M1 4H29" }),
    ]);
  return [
    legend(shown.map((_, seat) => [sample(seat), patternName(race, seat)])),
    shown.length < race.players.length && note(`The chart shows the first ${MOST_LINES} players.`),
  ];
}
