// The same race on every coin: the chances against the bias, and the bias that makes it fair.
import { figure } from "../charts/figure.js";
import { plot } from "../charts/plot.js";
import { html, svg } from "../core/dom.js";
import { series } from "../core/format.js";
import { fold, note, verdict } from "../core/layout.js";
import { extraPanel } from "./extra.js";
import { line, linesLegend, MOST_LINES, marker, percentTick } from "./lines.js";
import { patternName } from "./words.js";

/** @import { Curved, Race } from "./types.js" */

const MOST_FORMULAS = 10;

/** @param {Curved} race */
function headline(race) {
  const { fair_biases: fair, curve } = race;
  if (fair === undefined) return null;
  if (fair === null) return verdict("The race is ", html("em", {}, "fair on every coin"), ".");
  if (fair.length > 0) {
    const biases = html("em", {}, series(fair.map(percentTick)));
    return verdict(
      `The race is fair ${fair.length > 1 ? "on coins" : "on a coin"} with `,
      biases,
      " heads.",
    );
  }
  // The chances never meet, so whoever leads on one coin leads on all.
  const [[a, b = 1n], [c, d = 1n]] = curve[0].wins.map(({ exact }) => exact.split("/").map(BigInt));
  const leader = patternName(race, a * d > c * b ? 0 : 1);
  return verdict(
    html("em", {}, "No bias"),
    ` makes the race fair: ${leader} is ahead on every coin.`,
  );
}

/** The chance of heads in play, or NaN if it has too many digits. @param {Race} race */
function headsOf({ game }) {
  const [above, below = 1] = game.kind === "coin" ? game.heads.split("/").map(Number) : [];
  return above / below;
}

/** @param {Curved} race @param {number} width */
function chart(race, width) {
  const { curve, players } = race;
  const heads = headsOf(race);
  const frame = {
    label: "A line for each player: the chance of winning, against the chance of heads",
    width,
    height: 270,
    across: { title: "chance of heads", low: 0, high: 1, format: percentTick },
    up: { title: "chance of winning", low: 0, high: 1, format: percentTick },
  };
  return plot(frame, (x, y) => [
    race.fair_biases?.map((fair, index) =>
      marker(`fair at ${percentTick(fair)}`, {
        x: x(fair),
        top: y(1) + 16 * index,
        bottom: y(0),
        width,
      }),
    ),
    players.slice(0, MOST_LINES).map(({ wins }, seat) => [
      line(
        seat,
        curve.map((point) => [x(point.heads), y(point.wins[seat].value ?? 0)]),
      ),
      heads >= 0 &&
        svg("circle", { class: `dot seat-${seat}`, cx: x(heads), cy: y(wins.value ?? 0), r: 5 }),
    ]),
  ]);
}

/** Powers raised, as in a textbook. @param {string} text */
const typeset = (text) =>
  text
    .replaceAll("*", "")
    .replaceAll("-", "−")
    .split(/\^(\d+)/)
    .map((part, index) => (index % 2 ? html("sup", {}, part) : part));

/** @param {Curved} race */
function biasView(race) {
  const formulas = race.players
    .slice(0, MOST_FORMULAS)
    .map(({ formula }, seat) =>
      html(
        "p",
        { class: "formula" },
        `${patternName(race, seat)} wins with chance `,
        typeset(formula?.text ?? ""),
      ),
    );
  return [
    headline(race),
    figure((width) => chart(race, width)),
    linesLegend(race),
    note("The patterns stay the same on every coin. The dots mark the coin in play."),
    fold("The formulas, in the chance p of heads", formulas),
  ];
}

/** @param {import("../core/form.js").Form} form */
export function biasPanel(form) {
  const panel = extraPanel(form, "On a biased coin", biasView, { parts: { curve: "CSV" } });
  return {
    element: panel.element,
    suspend: () => panel.suspend(),
    /** @param {object} json @param {Race} race */
    seat(json, { game, duration, players }) {
      panel.element.hidden = game.kind !== "coin" || !duration || players.length === 1;
      if (panel.element.hidden) panel.say(null);
      else panel.ask(() => ({ path: "penney", json: { ...json, include: ["formula"] } }));
    },
  };
}
