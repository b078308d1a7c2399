// Who is likely to win, and by how much.
import { html } from "../core/dom.js";
import { brief, count, decimal, exactly, series, unfolding, whole } from "../core/format.js";
import { facts, note, verdict } from "../core/layout.js";
import { table } from "../core/table.js";
import { tokens } from "./symbols.js";
import { chance, DRAWS, POINTS, patternName, rulesInWords, seatName, spelt } from "./words.js";

/** @import { Child } from "../core/dom.js" */
/** @import { Exact } from "../core/types.js" */
/** @import { Race } from "./types.js" */

/** Longer odds than these are no help in a sentence. */
export const LONGEST_ODDS = 7;

const stress = (/** @type {Child} */ words) => html("em", {}, words);

/** A bar as long as a chance. @param {number | null} share @param {number | null} seat */
export const chanceBar = (share, seat) =>
  html("span", { class: `bar seat-${seat ?? "none"}`, "--share": share ?? 0 });

/** @param {Race} race */
function duel(race) {
  const { players, odds, draw } = race;
  if (!odds) return ["Neither pattern can win: ", stress("every game is drawn"), "."];
  const sides = odds.split(":");
  const [ahead, behind] = BigInt(sides[0]) >= BigInt(sides[1]) ? [0, 1] : [1, 0];
  const [leader, other] = [patternName(race, ahead), patternName(race, behind)];
  const [most, least] = [chance(players[ahead].wins), chance(players[behind].wins)];
  const drawn = draw.exact !== "0" && chance(draw);
  if (odds === "1:1") {
    const rest = drawn ? `: each wins ${most} of games, and ${drawn} are drawn.` : ".";
    return [`${leader} and ${other} are `, stress("evenly matched"), rest];
  }
  if ((draw.value ?? 0) > (players[ahead].wins.value ?? 0))
    return [stress(drawn), ` of games are drawn. ${leader} wins ${most}, and ${other} ${least}.`];
  if (!drawn && sides[behind] === "0") return [`${leader} `, stress("always"), ` beats ${other}.`];
  if (!drawn && odds.length <= LONGEST_ODDS)
    return [`${leader} beats ${other} by `, stress(`${sides[ahead]} to ${sides[behind]}`), "."];
  const rest = drawn && ` It loses ${least}, and ${drawn} are drawn.`;
  return [`${leader} beats ${other} in `, stress(most), " of games.", rest];
}

/** @param {Race} race */
function solo({ players: [{ pattern, wins, mean_score }], game, score, duration, tosses = 0 }) {
  const name = spelt(pattern);
  if (duration) {
    const { value } = duration.mean;
    const wait = `${value === null ? brief(duration.mean) : decimal(value)} ${DRAWS[game.kind][value === 1 ? 0 : 1]}`;
    return [`${name} takes `, stress(wait), " to appear, on average."];
  }
  const within = count(tosses, ...DRAWS[game.kind]);
  if (!mean_score)
    return [`${name} appears within ${within} in `, stress(chance(wins)), " of games."];
  return [
    `${name} scores `,
    stress(decimal(mean_score.value ?? 0)),
    ` ${POINTS[score]} in ${within}, on average.`,
  ];
}

/** @param {Race} race */
function headline(race) {
  const { players, draw } = race;
  if (players.length === 1) return solo(race);
  if (players.length === 2) return duel(race);
  return [
    `Your ${spelt(players[0].pattern)} wins `,
    stress(chance(players[0].wins)),
    ` of games among ${whole(players.length)} players`,
    draw.exact === "0" ? "." : `, and ${chance(draw)} are drawn.`,
  ];
}

/** @param {Exact} number @param {number | null} seat */
const chanceCell = (number, seat) => [
  html("div", { class: "chance" }, html("b", {}, chance(number)), exactly(number, false)),
  chanceBar(number.value, seat),
];

/** @param {Race} race */
function standings(race) {
  const { players, game, score, draw } = race;
  /** @type {(Partial<Race["players"][0]> & {wins: Exact, seat: number | null})[]} */
  const rows = players.map((player, seat) => ({ ...player, seat }));
  if (draw.exact !== "0" && players.length > 1) rows.push({ wins: draw, seat: null });
  return table("The players", rows, [
    {
      title: "Player",
      cell: ({ pattern = "", seat }) =>
        seat === null
          ? "A draw"
          : html("div", { class: "player" }, seatName(race, seat), tokens(game, pattern)),
    },
    { title: "Chance", kind: "wide", cell: ({ wins, seat }) => chanceCell(wins, seat) },
    "waiting_time" in players[0] && {
      title: "Mean wait alone",
      kind: "number",
      cell: ({ waiting_time }) =>
        waiting_time === null ? "never" : waiting_time && exactly(waiting_time),
    },
    "mean_score" in players[0] && {
      title: `Mean ${POINTS[score]}`,
      kind: "number",
      cell: ({ mean_score }) => mean_score && exactly(mean_score),
    },
  ]);
}

/** Names the overlap that gives a reply its edge, where it has that shape. @param {Race} race */
function insight({ players, best_reply, streams }) {
  if (!best_reply || players.length !== 2 || streams === "separate") return null;
  const start = [...players[0].pattern].slice(0, -1).join("");
  if (start.length < 2 || !best_reply.pattern.endsWith(start)) return null;
  return note(
    `The reply ends with ${spelt(start)}, which is how your pattern starts. `,
    "So when you are one symbol from winning, it may have just won.",
  );
}

/** Long odds are rounded, and unfold to their digits. @param {string} odds */
export function oddsInFull(odds) {
  if (odds.length <= LONGEST_ODDS) return odds.replace(":", " to ");
  const [one, other] = odds.split(":").map(BigInt);
  const times = (/** @type {bigint} */ more, /** @type {bigint} */ less) =>
    decimal(Number((10_000n * more) / less) / 10_000);
  const rough = one > other ? `${times(one, other)} to 1` : `1 to ${times(other, one)}`;
  return unfolding(`≈\u202f${rough}`, odds);
}

/** @param {Race} race */
export function raceView(race) {
  const { best_reply, draw, duration, odds, players, score, game } = race;
  const others = best_reply?.equally_good ?? [];
  const rules = rulesInWords(race);
  const scored = players.reduce((sum, { mean_score }) => sum + (mean_score?.value ?? 0), 0);
  const hasFacts = players.length > 1 && Boolean(odds || duration);
  return [
    verdict(headline(race)),
    rules !== "" && note(rules),
    standings(race),
    insight(race),
    others.length > 0 && note(`Equally good replies include ${series(others.map(spelt))}.`),
    hasFacts &&
      facts({
        [draw.exact === "0" ? "Your odds" : "Your odds, draws aside"]: odds
          ? oddsInFull(odds)
          : undefined,
        [`Mean ${DRAWS[game.kind][1]} in a game`]: duration && exactly(duration.mean),
        [`Mean ${POINTS[score]} won in a game`]:
          score === "first" ? undefined : decimal(Number(scored.toFixed(2))),
      }),
  ];
}
