// Axes with round ticks, for the charts that plot one number against another.
import { svg } from "../core/dom.js";
import { decimal } from "../core/format.js";

/**
 * @typedef {object} Axis
 * @property {string} title
 * @property {number} low @property {number} high
 * @property {(tick: number) => string} [format]
 * @property {boolean} [integral]
 * @property {boolean} [tight] whether it ends at `low` and `high`, and not at the next ticks
 */
/** @typedef {(value: number) => number} Scale */

const MARGIN = { top: 28, right: 18, bottom: 42 };
const LETTER_WIDTH = 7;

/** Round numbers that cover the axis. @param {Axis} axis @param {number} most */
function ticksOf({ low, high, integral }, most) {
  // A range too narrow for doubles to divide is widened.
  const divisible = high - low > Math.abs(high) * 1e-9 + 1e-300;
  const range = divisible ? high - low : Math.max(Math.abs(high), 1);
  const rough = Math.max(range / Math.max(most, 2), integral ? 1 : 0);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  const steps = Math.max(Math.ceil(high / step) - first, 1);
  return Array.from({ length: steps + 1 }, (_, index) => (first + index) * step);
}

/** @param {Axis} axis @param {number[]} ticks */
const shownTicks = ({ tight, low, high }, ticks) =>
  tight ? ticks.filter((tick) => tick >= low && tick <= high) : ticks;

/** @param {number[]} ticks @param {number} from @param {number} to @returns {Scale} */
function scaleOf(ticks, from, to) {
  const range = ticks[ticks.length - 1] - ticks[0];
  return (value) => Math.round((from + ((value - ticks[0]) / range) * (to - from)) * 10) / 10;
}

/**
 * @param {{label: string, width: number, height: number, across: Axis, up: Axis}} frame
 * @param {(x: Scale, y: Scale) => import("../core/dom.js").Child} marks
 */
export function plot({ label, width, height, across, up }, marks) {
  const [xAll, yAll] = [ticksOf(across, width / 90), ticksOf(up, height / 50)];
  const [xTicks, yTicks] = [shownTicks(across, xAll), shownTicks(up, yAll)];
  const [xLabels, yLabels] = [
    xTicks.map(across.format ?? decimal),
    yTicks.map(up.format ?? decimal),
  ];
  const left = 12 + LETTER_WIDTH * Math.max(...yLabels.map((text) => text.length));
  const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
  const x = scaleOf(across.tight ? [across.low, across.high] : xAll, left, right);
  const y = scaleOf(up.tight ? [up.low, up.high] : yAll, bottom, MARGIN.top);
  return svg(
    "svg",
    { class: "plot", width, height, role: "img", "aria-label": label },
    yTicks.map((tick, index) => [
      svg("path", { class: "rule", d: `M${left} ${y(tick)}H${right}` }),
      svg("text", { x: left - 8, y: y(tick) + 4, "text-anchor": "end" }, yLabels[index]),
    ]),
    xTicks.map((tick, index) =>
      svg("text", { x: x(tick), y: bottom + 18, "text-anchor": "middle" }, xLabels[index]),
    ),
    svg("text", { class: "title", x: 0, y: 12 }, up.title),
    svg("text", { class: "title", x: right, y: height - 4, "text-anchor": "end" }, across.title),
    marks(x, y),
  );
}

/** The least and the greatest, of lists too long to spread. @param {number[]} numbers */
export function extent(numbers) {
  return {
    low: numbers.reduce((least, number) => Math.min(least, number), Infinity),
    high: numbers.reduce((most, number) => Math.max(most, number), -Infinity),
  };
}
