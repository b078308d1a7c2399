// Each player's chance of winning on exactly each toss.
import { figure } from "../charts/figure.js";
import { extent, plot } from "../charts/plot.js";
import { svg } from "../core/dom.js";
import { decimal } from "../core/format.js";
import { legend, note } from "../core/layout.js";
import { DRAWS, spelt } from "./symbols.js";

/** @import { Race } from "./types.js" */

/** As many as have a line style of their own. */
const MOST_LINES = 4;
const MOST_DOTS = 40;
const [SHORTEST, LONGEST] = [12, 1000];

/** Enough tosses to show most games. @param {Race} race */
export function timelineSpan({ duration, tosses, game }) {
  if (!duration)
    return Math.min(tosses ?? (game.kind === "deck" ? game.red + game.black : 0), LONGEST);
  const mean = duration.mean.value ?? Infinity;
  return Math.max(SHORTEST, Math.min(Math.ceil(3 * mean), LONGEST));
}

/** @param {number} seat @param {string} d */
const line = (seat, d) => svg("path", { class: `series seat-${seat}`, d });

/** @param {number[][]} lines @param {string} draw @param {number} width */
function chart(lines, draw, width) {
  const frame = {
    label: `A line for each player: the chance of winning on each ${draw}`,
    width,
    height: 270,
    across: { title: draw, low: 0, high: lines[0].length, integral: true },
    up: {
      title: `chance of winning on exactly this ${draw}`,
      low: 0,
      high: extent(lines.flat()).high,
      format: (/** @type {number} */ chance) => `${decimal(100 * chance)}%`,
    },
  };
  return plot(frame, (x, y) =>
    lines.map((chances, seat) => {
      const points = chances.map((chance, index) => [x(index + 1), y(chance)]);
      const dots = points.length <= MOST_DOTS ? points : [];
      return [
        line(seat, `M${points.join("L")}`),
        dots.map(([cx, cy]) => svg("circle", { class: `dot seat-${seat}`, cx, cy, r: 2.8 })),
      ];
    }),
  );
}

/** @param {Race} race */
export function timelineView({ players, game }) {
  const shown = players.slice(0, MOST_LINES);
  const lines = shown.map(({ timeline = [] }) => timeline);
  const sample = (/** @type {number} */ seat) =>
    svg("svg", { width: 30, height: 8, "aria-hidden": "true" }, line(seat, "M1 4H29"));
  return [
    figure((width) => chart(lines, DRAWS[game.kind][0], width)),
    legend(shown.map(({ pattern }, seat) => [sample(seat), spelt(pattern)])),
    shown.length < players.length && note(`The chart shows the first ${MOST_LINES} players.`),
  ];
}
