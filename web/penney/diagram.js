// Draws the states of a game as circles and arrows: across a wide screen, and down a narrow one.
import { figure } from "../charts/figure.js";
import { extent } from "../charts/plot.js";
import { svg } from "../core/dom.js";
import { scroller } from "../core/layout.js";
import { labelWidth, RADIUS, routesOf, treeOf } from "./routes.js";

/** @import { Point, Route } from "./routes.js" */
/** @import { Graph, Node } from "./states.js" */

const [MOST_NODES, MOST_EDGES] = [18, 40];
/** From centre to centre: the least that leaves room for a label, and the most that looks well. */
const [CLOSEST, FARTHEST] = [104, 200];
const [NARROWEST_LANE, LANE] = [88, 124];
/** A drawing shrinks this far to fit. Beyond that it scrolls. */
const LEAST_SCALE = 0.75;

/** @param {Graph} graph */
export const isDrawable = ({ nodes }) =>
  nodes.length <= MOST_NODES && nodes.flatMap(({ edges }) => edges).length <= MOST_EDGES;

/** @param {Graph} graph @param {number} width @returns {Point[]} */
function centresOf({ nodes }, width) {
  const { places, depths, lanes } = treeOf(nodes);
  const across = Math.min((width - 110) / (depths - 1), FARTHEST);
  const narrow = Math.max(NARROWEST_LANE, Math.min((width - 60) / (lanes - 1), LANE));
  return places.map(({ depth, lane }) =>
    across >= CLOSEST
      ? { x: depth * across, y: lane * LANE }
      : { x: lane * narrow, y: depth * CLOSEST },
  );
}

/** @param {Route} route */
function arrow({ curve: [a, b, c, d] }) {
  const angle = (Math.atan2(d.y - c.y, d.x - c.x) * 180) / Math.PI;
  return [
    svg("path", { class: "arc", d: `M${a.x} ${a.y}C${[b, c, d].map(({ x, y }) => `${x} ${y}`)}` }),
    svg("path", {
      class: "head",
      d: "M1 0l-9-4v8z",
      transform: `translate(${d.x} ${d.y}) rotate(${angle})`,
    }),
  ];
}

/** @param {Route} route */
function tag({ label, at: { x, y } }) {
  const width = labelWidth(label);
  return svg("g", { class: "tag" }, [
    svg("rect", { x: x - width / 2, y: y - 9, width, height: 18, rx: 9 }),
    svg("text", { x, y }, label),
  ]);
}

/** @param {Node} node @param {Point} centre */
function circle({ kind, lines: [name, below] }, { x, y }) {
  const squeezed = [...name].length > 5 || (name.length === 5 && name === name.toUpperCase());
  const fit = squeezed && { textLength: 2 * RADIUS - 10, lengthAdjust: "spacingAndGlyphs" };
  return svg("g", { class: `state ${kind}` }, [
    svg("circle", { cx: x, cy: y, r: RADIUS }),
    svg("text", { x, y: below ? y - 6 : y, ...fit }, name),
    svg("text", { class: "share", x, y: y + 9 }, below),
  ]);
}

/** @param {Graph} graph @param {number} room */
function drawing(graph, room) {
  const { nodes } = graph;
  const centres = centresOf(graph, room);
  const routes = routesOf(nodes, centres);
  const reaches = [
    ...centres.map((centre) => ({ ...centre, margin: RADIUS + 3 })),
    ...routes.flatMap(({ points }) => points.map((point) => ({ ...point, margin: 3 }))),
    ...routes.map(({ at, label }) => ({ ...at, margin: labelWidth(label) / 2 + 2 })),
  ];
  const [across, down] = /** @type {const} */ (["x", "y"]).map((k) =>
    extent(reaches.flatMap((point) => [point[k] - point.margin, point[k] + point.margin])),
  );
  const [width, height] = [across.high - across.low, down.high - down.low];
  const scale = Math.max(LEAST_SCALE, Math.min(1, room / width));
  const props = {
    class: "diagram",
    role: "img",
    "aria-label": "A diagram of the states. The table below it lists the same steps.",
    viewBox: [across.low, down.low, width, height].join(" "),
    width: Math.floor(scale * width),
  };
  const parts = [
    routes.map(arrow),
    routes.map(tag),
    nodes.map((node, k) => circle(node, centres[k])),
  ];
  return scroller("The diagram", svg("svg", props, parts));
}

/** @param {Graph} graph */
export const diagram = (graph) => figure((width) => drawing(graph, width));
