// How long a game lasts: the median, and each player's chance of winning on exactly each toss.
import { figure } from "../charts/figure.js";
import { extent, plot } from "../charts/plot.js";
import { Problem } from "../core/api.js";
import { html, svg } from "../core/dom.js";
import { count, decimal, whole } from "../core/format.js";
import { note, verdict } from "../core/layout.js";
import { attempt, extraPanel } from "./extra.js";
import { line, linesLegend, MOST_LINES, marker, percentTick } from "./lines.js";
import { DRAWS } from "./words.js";

/** @import { Race } from "./types.js" */

const MOST_DOTS = 40;
const [SHORTEST, LONGEST] = [12, 1000];
const QUANTILES = ["1/2", "9/10"];

/** Enough tosses to show most games. @param {Race} race */
function span({ duration, tosses = LONGEST }) {
  if (!duration) return Math.min(tosses, LONGEST);
  const mean = duration.mean.value ?? Infinity;
  return Math.max(SHORTEST, Math.min(Math.ceil(3 * mean), LONGEST));
}

/** @param {Race} race @param {number} width */
function chart({ players, game, duration }, width) {
  const lines = players.slice(0, MOST_LINES).map(({ timeline = [] }) => timeline);
  const [draw] = DRAWS[game.kind];
  const median = duration?.quantiles?.[0].tosses ?? Infinity;
  const { high } = extent(lines.flat());
  const frame = {
    label: `A line for each player: the chance of winning on each ${draw}`,
    width,
    height: 250,
    across: { title: draw, low: 0, high: lines[0].length, integral: true },
    up: {
      title: `chance of winning on exactly this ${draw}`,
      low: 0,
      high: 1.15 * high,
      format: percentTick,
    },
  };
  return plot(frame, (x, y) => [
    median <= lines[0].length &&
      marker("median", { x: x(median), top: y(1.15 * high), bottom: y(0), width }),
    lines.map((chances, seat) => {
      const points = chances.map((chance, index) => [x(index + 1), y(chance)]);
      const dots = points.length <= MOST_DOTS ? points : [];
      return [
        line(seat, points),
        dots.map(([cx, cy]) => svg("circle", { class: `dot seat-${seat}`, cx, cy, r: 2.8 })),
      ];
    }),
  ]);
}

/** @param {Race} race */
function waitInWords({ duration, game }) {
  if (!duration) return null;
  if (!duration.quantiles) return note("These games last too long for the median to be found.");
  const [median, most] = duration.quantiles.map(({ tosses }) => tosses);
  const [draw] = DRAWS[game.kind];
  return [
    verdict("The median wait is ", html("em", {}, count(median, ...DRAWS[game.kind])), "."),
    note(
      `At least half of all games are over by then, and nine in ten by ${draw} ${whole(most)}. `,
      `The mean is ${decimal(duration.mean.value ?? 0)}.`,
    ),
  ];
}

/** @param {Race} race */
const timelineView = (race) => [
  waitInWords(race),
  race.players[0].timeline && [figure((width) => chart(race, width)), linesLegend(race)],
];

/**
 * The median and the chart can each be too much work, and the other is still worth having.
 * @param {import("../core/api.js").Request} request @param {AbortSignal} [signal]
 */
async function eitherPart(request, signal) {
  const answer = await attempt(request, signal);
  const part = answer instanceof Problem && answer.pointer.split("/")[1];
  if (part !== "quantiles" && part !== "timeline") return answer;
  const less = await attempt({ ...request, json: { ...request.json, [part]: undefined } }, signal);
  return less.duration ? less : answer;
}

/** @param {import("../core/form.js").Form} form */
export function timelinePanel(form) {
  const panel = extraPanel(form, "When the game is won", timelineView, {
    parts: { timeline: "CSV" },
    send: eitherPart,
  });
  return {
    element: panel.element,
    suspend: () => panel.suspend(),
    /** @param {object} json @param {Race} race */
    seat(json, race) {
      const wanted = { timeline: span(race), quantiles: race.duration && QUANTILES };
      panel.element.hidden = race.score !== "first";
      if (panel.element.hidden) panel.say(null);
      else panel.ask(() => ({ path: "penney", json: { ...json, ...wanted } }));
    },
  };
}
