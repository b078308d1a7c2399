// One game as it was dealt: the symbols fall one by one, and each pattern is marked where it appears.
import { html } from "../core/dom.js";
import { count, whole } from "../core/format.js";
import { matchedLength, token } from "./symbols.js";
import { DRAWS, POINTS, seatName, spelt } from "./words.js";

/** @import { Played } from "./types.js" */

const MOST_SYMBOLS = 60;
const MOST_STREAMS = 6;
const SYMBOL_MS = 220;
const LONGEST_FALL_MS = 2400;

/**
 * @param {Played} played @param {string} stream @param {number} pace
 * @param {number} [owner] the one player who watches this stream
 */
function fallingSymbols(
  { game, score, players, start = "", simulation: { sample } },
  stream,
  pace,
  owner,
) {
  const known = [...([...stream].length === sample.length ? start : ""), ...stream];
  const symbols = known.slice(-MOST_SYMBOLS);
  const hits = sample.hits
    .filter(
      ({ player, toss }) => player === (owner ?? player) && sample.length - toss < MOST_SYMBOLS,
    )
    .map((hit) => {
      const upTo = known.slice(0, known.length - (sample.length - hit.toss));
      return { ...hit, length: matchedLength(game, players[hit.player].pattern, upTo) };
    });
  const falling = symbols.map((symbol, index) => {
    const toss = sample.length - symbols.length + index + 1;
    const within = hits.findLast((hit) => hit.toss >= toss && hit.toss - toss < hit.length);
    const ending = hits.filter((hit) => hit.toss === toss);
    const kinds = [within && `hit seat-${within.player}`, toss < 1 && "given"];
    return html(
      "span",
      { class: kinds.filter(Boolean).join(" "), "--wait": `${index * pace}ms` },
      token(game.kind, symbol),
      score === "first"
        ? ending[0]?.points === 0 && html("b", {}, "tie")
        : ending.map(({ player, points }) =>
            html("b", {}, `${player ? "them" : "you"} +${points}`),
          ),
    );
  });
  return html("div", { class: "fall", role: "img", "aria-label": symbols.join(" ") }, [
    symbols.length < sample.length + [...start].length && html("small", {}, "…"),
    falling,
  ]);
}

/** Players who draw their own symbols may share a pattern, so it cannot name the winner. @param {Played} played */
function youWon({ simulation: { sample } }) {
  const [mine, theirs = 0] = sample.scores ?? [];
  return sample.scores ? mine > theirs : sample.hits.at(-1)?.player === 0;
}

/** @param {Played} played */
export function sampleView(played) {
  const { sample, games } = played.simulation;
  const { symbols, streams, winner, scores } = sample;
  const shown = Math.min(sample.length + [...(played.start ?? "")].length, MOST_SYMBOLS);
  const pace = games === 1 ? Math.min(SYMBOL_MS, LONGEST_FALL_MS / shown) : 0;
  const isAlone = played.players.length === 1;
  const noWinner = isAlone ? "your pattern has not appeared" : "it is a draw";
  const verb = youWon(played) ? "you win with" : "you lose to";
  return [
    streams
      ?.slice(0, MOST_STREAMS)
      .map((stream, seat) =>
        html("div", { class: "stream" }, [
          html("small", {}, seatName(played, seat)),
          fallingSymbols(played, stream, pace, seat),
        ]),
      ) ?? fallingSymbols(played, symbols, pace),
    html("p", { class: "outcome", role: "status", "--wait": `${shown * pace}ms` }, [
      games === 1 ? "After " : `In the first of ${whole(games)} games, after `,
      `${count(sample.length, ...DRAWS[played.game.kind])}, `,
      winner === null ? noWinner : `${verb} ${spelt(winner)}`,
      scores
        ? `. The ${POINTS[played.score]} ${isAlone ? "come to" : "stand at"} ${scores.join(" to ")}.`
        : ".",
    ]),
  ];
}
