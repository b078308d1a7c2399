// Lays out a small graph. The shortest ways from its first node form a tidy tree; every other edge
// takes the gentlest bend that keeps it, and its label, clear of what has been placed before it.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{label: string, to: number}} Edge */
/** @typedef {{label: string, at: Point, curve: Point[], points: Point[]}} Route */

export const RADIUS = 26;
const SAMPLES = 24;
const BENDS = [0, 1, -1, 2, -2, 3, -3, 4, -4, 6, -6, 8, -8].map((step) => 22 * step);
const LOOP_ANGLES = [6, 2, 4, 0, 5, 7, 3, 1].map((eighth) => (eighth * Math.PI) / 4);
/** Where along its edge a label may stand, in samples: the middle if it can. */
const LABEL_SPOTS = [11, 8, 14, 6, 17, 4];

const distance = (/** @type {Point} */ a, /** @type {Point} */ b) =>
  Math.hypot(a.x - b.x, a.y - b.y);
const towards = (/** @type {Point} */ a, /** @type {Point} */ b) =>
  Math.atan2(b.y - a.y, b.x - a.x);

/** @param {Point} from @param {number} angle @param {number} length */
const step = (from, angle, length) => ({
  x: from.x + length * Math.cos(angle),
  y: from.y + length * Math.sin(angle),
});

/** @param {string} label */
export const labelWidth = (label) => Math.max(18, 10 + 6.6 * [...label].length);

/** Each node's depth in the tree, and its lane across it. @param {{edges: Edge[]}[]} nodes */
export function treeOf(nodes) {
  const places = nodes.map(() => ({ depth: 0, lane: 0, children: /** @type {number[]} */ ([]) }));
  const reached = new Set([0]);
  for (const from of reached) {
    for (const { to } of nodes[from].edges.filter(({ to }) => !reached.has(to))) {
      reached.add(to);
      places[from].children.push(to);
      places[to].depth = places[from].depth + 1;
    }
  }
  let lanes = 0;
  /** @param {number} node @returns {number} */
  function settle(node) {
    const below = places[node].children.map(settle);
    places[node].lane = below.length > 0 ? (below[0] + below[below.length - 1]) / 2 : lanes++;
    return places[node].lane;
  }
  settle(0);
  return { places, lanes, depths: 1 + Math.max(...places.map(({ depth }) => depth)) };
}

/** A cubic's four points, from rim to rim. @param {Point} from @param {Point} to @param {number} bend */
function bent(from, to, bend) {
  const [angle, length] = [towards(from, to), distance(from, to)];
  const aside = (/** @type {number} */ along) =>
    step(step(from, angle, along), angle + Math.PI / 2, bend);
  const reach = bend ? Math.min(length / 3, 60) : length / 2;
  const [near, far] = [aside(reach), aside(length - reach)];
  return [
    step(from, towards(from, near), RADIUS),
    near,
    far,
    step(to, towards(to, far), RADIUS + 2),
  ];
}

/** @param {Point} node @param {number} angle */
const looped = (node, angle) => [
  step(node, angle - 0.45, RADIUS),
  step(node, angle - 0.5, RADIUS + 44),
  step(node, angle + 0.5, RADIUS + 44),
  step(node, angle + 0.45, RADIUS + 2),
];

/** @param {Point[]} curve */
const sampled = ([a, b, c, d]) =>
  Array.from({ length: SAMPLES - 1 }, (_, index) => {
    const t = (index + 1) / SAMPLES;
    const u = 1 - t;
    const mix = (/** @type {"x" | "y"} */ k) =>
      u ** 3 * a[k] + 3 * u * t * (u * b[k] + t * c[k]) + t ** 3 * d[k];
    return { x: mix("x"), y: mix("y") };
  });

/** @param {Point} point @param {{label: string, at: Point}} placed @param {number} [width] */
const touches = (point, { label, at }, width = 0) =>
  Math.abs(point.x - at.x) < (labelWidth(label) + width) / 2 + 3 &&
  Math.abs(point.y - at.y) < (width ? 21 : 12);

/**
 * The least crowded of several curves.
 * @param {string} label @param {Point[][]} curves in the order of preference
 * @param {Point[]} centres @param {Route[]} placed
 */
function clearest(label, curves, centres, placed) {
  const lines = placed.flatMap(({ points }) => points);
  const width = labelWidth(label);
  const many = (/** @type {Point[]} */ points, /** @type {(point: Point) => boolean} */ test) =>
    points.filter(test).length;
  const options = curves.flatMap((curve, rank) => {
    const points = sampled(curve);
    const inner = points.slice(3, -3);
    const others = centres.filter(
      (c) => Math.min(distance(c, curve[0]), distance(c, curve[3])) > RADIUS + 3,
    );
    const crowding =
      40 * many(points, (point) => others.some((centre) => distance(point, centre) < RADIUS + 9)) +
      10 * many(points, (point) => placed.some((other) => touches(point, other))) +
      2 * many(inner, (point) => lines.some((other) => distance(point, other) < 7)) +
      30 *
        placed.filter((other) =>
          [0, 3].some(
            (k) => distance(other.curve[k], curve[3]) < 9 || distance(other.curve[3], curve[0]) < 9,
          ),
        ).length;
    return LABEL_SPOTS.map((spot, order) => {
      const at = points[spot];
      const hidden =
        40 * placed.filter((other) => touches(at, other, width)).length +
        40 * many(centres, (centre) => distance(at, centre) < RADIUS + 6 + width / 4) +
        6 * many(lines, (point) => touches(point, { label, at }));
      return { label, at, curve, points, cost: crowding + hidden + 1.5 * rank + order };
    });
  });
  return options.reduce((best, option) => (option.cost < best.cost ? option : best));
}

/** @param {{edges: Edge[]}[]} nodes @param {Point[]} centres */
export function routesOf(nodes, centres) {
  // Short edges choose first, since they have least room to give way. Loops fit in last.
  const edges = nodes
    .flatMap(({ edges }, from) => edges.map((edge) => ({ ...edge, from })))
    .map((edge) => ({ ...edge, span: distance(centres[edge.from], centres[edge.to]) || 1e6 }))
    .sort((one, other) => one.span - other.span);
  /** @type {Route[]} */
  const placed = [];
  for (const { label, from, to } of edges) {
    const isMutual = nodes[to].edges.some((edge) => edge.to === from);
    const curves =
      from === to
        ? LOOP_ANGLES.map((angle) => looped(centres[from], angle))
        : BENDS.slice(isMutual ? 1 : 0).map((bend) => bent(centres[from], centres[to], bend));
    placed.push(clearest(label, curves, centres, placed));
  }
  return placed;
}
