// Strategy: the ring of best replies, the mix for blind picks, and the best opening.
import { html, svg } from "../core/dom.js";
import { exactly, percent, series } from "../core/format.js";
import { facts, note, verdict } from "../core/layout.js";
import { spelt } from "./symbols.js";

/** @import { Opening, Table } from "./types.js" */

const RADIUS = 112;
const MOST_IN_RING = 16;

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

/** @param {Table} table */
function mixView({ equilibrium, equilibrium_rounded }) {
  const even = equilibrium.every(({ share }) => share === equilibrium[0].share);
  const mix = equilibrium.map(({ pattern, share }) =>
    even ? pattern : `${pattern}\u00a0(${percent(share)})`,
  );
  const choice =
    mix.length === 1 ? "Always choose" : `Choose ${even ? "evenly " : ""}at random from`;
  return note(
    `${choice} ${series(mix, 12)}, and no pattern gains `,
    equilibrium_rounded
      ? "as much as 2⁻⁶⁰ against you. This mix is for rounded chances: the exact one takes too long."
      : "against you.",
  );
}

/** @param {Table} table */
export function cycleView(table) {
  const { cycle } = table;
  return html("div", { class: "cycle" }, [
    cycle.length <= MOST_IN_RING ? ring(table) : note(`The circle is ${series(cycle, 40)}.`),
    html("div", {}, [
      html("h3", {}, "Best replies run in a circle"),
      note(
        "Each arrow leads from a pattern to its best reply, and shows how often that reply wins. ",
        `After ${cycle.length} steps you are back where you began.`,
      ),
      html("h3", {}, "If both pick unseen"),
      mixView(table),
    ]),
  ]);
}

/** @param {Opening} answer */
export function openingView({ opening, reply, reply_wins, all_openings = [] }) {
  const others = all_openings.filter((pattern) => pattern !== opening);
  return [
    verdict(
      "Open with ",
      html("em", {}, spelt(opening)),
      `: its best reply wins ${percent(reply_wins.value)} of games, and no opening does better.`,
    ),
    facts({
      "Its best reply": spelt(reply),
      "The reply’s chance": exactly(reply_wins),
      "Equally good openings": others.length > 0 ? series(others, 5) : undefined,
    }),
  ];
}
