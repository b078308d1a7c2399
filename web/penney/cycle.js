// Strategy: the ring of best replies, and the mix for blind picks.
import { html, svg } from "../core/dom.js";
import { percent, whole } from "../core/format.js";
import { note } from "../core/layout.js";
import { percentTick } from "./lines.js";

/** @import { Table } from "./types.js" */

const RADIUS = 112;
/** A ring with more letters than this would shrink them past reading. */
const MOST_IN_RING = 50;

/** Clockwise from the top, in degrees. @param {number} angle @param {number} radius */
function pointAt(angle, radius) {
  const turn = (angle * Math.PI) / 180;
  return { x: radius * Math.sin(turn), y: -radius * Math.cos(turn) };
}

/** @param {number} from @param {number} to @param {number} radius */
function arrow(from, to, radius) {
  const [start, end] = [pointAt(from, radius), pointAt(to, radius)];
  const head = `rotate(${to}) translate(0 ${-radius})`;
  return [
    svg("path", {
      class: "arc",
      d: `M${start.x} ${start.y}A${radius} ${radius} 0 0 1 ${end.x} ${end.y}`,
    }),
    svg("path", { class: "head", d: "M3 0l-9-5v10z", transform: head }),
  ];
}

/** @param {Table} table */
function ring({ cycle, replies }) {
  const node = Math.max(28, 10 + 4.8 * [...cycle[0]].length);
  const radius = Math.max(RADIUS, (cycle.length * (2 * node + 54)) / (2 * Math.PI));
  const step = 360 / cycle.length;
  const gap = ((node + 7) / radius) * (180 / Math.PI);
  const stops = cycle.map((pattern, index) => {
    const angle = index * step;
    const { x, y } = pointAt(angle, radius);
    const wins = replies.find((reply) => reply.pattern === pattern)?.reply_wins.value ?? 0;
    return [
      arrow(angle + gap, angle + step - gap, radius),
      svg("circle", { cx: x, cy: y, r: node }),
      svg("text", { x, y }, pattern),
      svg("text", { class: "share", ...pointAt(angle + step / 2, radius - 30) }, percent(wins)),
    ];
  });
  const reach = radius + node + 3;
  const label = `A ring: ${[...cycle, cycle[0]].join(", answered by ")}`;
  const viewBox = [-reach, -reach, 2 * reach, 2 * reach].join(" ");
  return svg("svg", { class: "ring", viewBox, role: "img", "aria-label": label }, stops);
}

/** Every pattern of the mix, the likeliest first. @param {Table} table */
function mixView({ equilibrium, equilibrium_rounded }) {
  const even = equilibrium.every(({ share }) => share === equilibrium[0].share);
  const choice =
    equilibrium.length === 1
      ? "Always choose this pattern"
      : `Choose at random from these ${whole(equilibrium.length)}, ${even ? "evenly" : "as often as shown"}`;
  const chips = equilibrium
    .toSorted((one, other) => other.share - one.share)
    .map(({ pattern, share }) =>
      html("li", {}, html("b", {}, pattern), !even && ` ${percentTick(share)}`),
    );
  return [
    note(
      `${choice}, and no pattern gains `,
      equilibrium_rounded
        ? "as much as 2⁻⁶⁰ against you. This mix is for rounded chances: the exact one takes too long."
        : "against you.",
    ),
    html("ul", { class: even ? "mix" : "mix shares", "aria-label": "The mix" }, chips),
  ];
}

/** @param {Table} table */
export function cycleView(table) {
  const { cycle, length } = table;
  const isRing = cycle.length * Math.max(length, 4) <= MOST_IN_RING;
  return html("div", { class: "cycle" }, [
    isRing && ring(table),
    html("div", {}, [
      html("h3", {}, "Best replies run in a circle"),
      note(
        "Each arrow leads from a pattern to its best reply",
        isRing ? ", and shows how often that reply wins. " : ". ",
        `After ${cycle.length} steps you are back where you began.`,
      ),
      !isRing && html("p", { class: "chain" }, [...cycle, cycle[0]].join("\u00a0→ ")),
      html("h3", {}, "If both pick unseen"),
      mixView(table),
    ]),
  ]);
}
