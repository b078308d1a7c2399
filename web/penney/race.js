// Who is likely to win, and by how much.
import { html } from "../core/dom.js";
import { exactly, percent, series, unfolding, whole } from "../core/format.js";
import { facts, note, verdict } from "../core/layout.js";
import { table } from "../core/table.js";
import { spelt, tokens } from "./symbols.js";

/** @import { Player, Race } from "./types.js" */

/** Longer odds than these are no help in a sentence. */
const LONGEST_ODDS = 11;

/** @param {Race} race @param {number} seat */
export function seatName({ players, best_reply }, seat) {
  if (seat === 0) return "You";
  if (best_reply && seat === players.length - 1) return "Best reply";
  return players.length > 2 ? `Player ${seat + 1}` : "Opponent";
}

/** A bar as long as a chance. @param {number | null} chance @param {number} seat */
export const chanceBar = (chance, seat) =>
  html("span", { class: `bar seat-${seat}`, "--share": chance ?? 0 });

/** @param {Player[]} players @param {string | null | undefined} odds */
function duel(players, odds) {
  if (!odds) return "Neither pattern can win.";
  const sides = odds.split(":");
  const [mine, theirs] = sides.map(BigInt);
  const [first, second] = players.map(({ pattern }) => spelt(pattern));
  if (mine === theirs)
    return [`${first} and ${second} are `, html("em", {}, "evenly matched"), "."];
  const ahead = mine > theirs;
  const ratio =
    odds.length <= LONGEST_ODDS ? sides : players.map(({ wins }) => percent(wins.value));
  return [
    ahead ? `${first} beats ${second} by ` : `${second} beats ${first} by `,
    html("em", {}, (ahead ? ratio : ratio.toReversed()).join(" to ")),
    ".",
  ];
}

/** @param {Race} race */
function headline({ players, odds }) {
  if (players.length === 2) return duel(players, odds);
  const [{ pattern, wins }] = players;
  const share = html("em", {}, percent(wins.value));
  return [
    `Your ${spelt(pattern)} wins `,
    share,
    ` of games among ${whole(players.length)} players.`,
  ];
}

/** @param {Race} race */
function standings(race) {
  const { players, game } = race;
  const seats = players.map((player, seat) => ({ ...player, seat }));
  return table("The players", seats, [
    {
      title: "Player",
      cell: ({ pattern, seat }) =>
        html("div", { class: "player" }, seatName(race, seat), tokens(game.kind, pattern)),
    },
    {
      title: "Chance to win",
      kind: "wide",
      cell: ({ wins, seat }) => [
        html("div", { class: "chance" }, html("b", {}, percent(wins.value)), exactly(wins, false)),
        chanceBar(wins.value, seat),
      ],
    },
    "waiting_time" in players[0] && {
      title: "Mean wait alone",
      kind: "number",
      cell: ({ waiting_time }) => (waiting_time ? exactly(waiting_time) : "never"),
    },
    "mean_score" in players[0] && {
      title: "Mean score",
      kind: "number",
      cell: ({ mean_score }) => mean_score && exactly(mean_score),
    },
  ]);
}

/** Names the overlap that gives a reply its edge, where it has that shape. @param {Race} race */
function insight({ players, best_reply }) {
  if (!best_reply || players.length !== 2) return null;
  const start = [...players[0].pattern].slice(0, -1).join("");
  if (start.length < 2 || !best_reply.pattern.endsWith(start)) return null;
  return note(
    `The reply ends with ${spelt(start)}, which is how your pattern starts. `,
    "So when you are one symbol from winning, it may have just won.",
  );
}

/** @param {Race} race */
export function raceView(race) {
  const { best_reply, draw, duration, odds } = race;
  const others = best_reply?.equally_good ?? [];
  return [
    verdict(headline(race)),
    standings(race),
    insight(race),
    others.length > 0 && note(`Equally good replies include ${series(others.map(spelt))}.`),
    facts({
      "Your exact odds": odds ? oddsInFull(odds) : undefined,
      "Chance of a draw": exactly(draw),
      "Mean length of a game": duration && exactly(duration.mean),
    }),
  ];
}

/** @param {string} odds */
const oddsInFull = (odds) =>
  odds.length <= LONGEST_ODDS ? odds : unfolding("Show the digits", odds);
