// Playing for real: the service deals each game, and the page keeps the tally.
import { button, fill, html } from "../core/dom.js";
import { count, percent, whole } from "../core/format.js";
import { note } from "../core/layout.js";
import { Panel } from "../core/panel.js";
import { table } from "../core/table.js";
import { chanceBar, seatName } from "./race.js";
import { DRAWS, spelt, token } from "./symbols.js";

/** @import { Played, Race } from "./types.js" */

const MOST_SYMBOLS = 60;
const SYMBOL_MS = 220;
const LONGEST_FALL_MS = 2400;

/** The symbols one by one, with each pattern marked where it appears. @param {Played} played @param {number} pace */
function fallingSymbols({ game, score, players, simulation: { sample } }, pace) {
  const symbols = [...sample.symbols].slice(-MOST_SYMBOLS);
  const hits = sample.hits.map((hit) => ({ ...hit, pattern: players[hit.player].pattern }));
  const falling = symbols.map((symbol, index) => {
    const toss = sample.length - symbols.length + index + 1;
    const within = hits.find(
      (hit) => hit.toss >= toss && hit.toss - toss < [...hit.pattern].length,
    );
    const scored = score === "first" ? [] : hits.filter((hit) => hit.toss === toss);
    return html(
      "span",
      { class: within && `hit seat-${within.player}`, "--wait": `${index * pace}ms` },
      token(game.kind, symbol),
      scored.map(({ player, points }) =>
        html("b", {}, `${player === 0 ? "you" : "them"} +${points}`),
      ),
    );
  });
  return html("div", { class: "fall", role: "img", "aria-label": symbols.join(" ") }, [
    symbols.length < sample.length && html("small", {}, "…"),
    falling,
  ]);
}

/** @param {Played} played */
function sampleView(played) {
  const { sample, games } = played.simulation;
  const shown = Math.min(sample.length, MOST_SYMBOLS);
  const pace = games === 1 ? Math.min(SYMBOL_MS, LONGEST_FALL_MS / shown) : 0;
  const verb = sample.winner === played.players[0].pattern ? "you win with" : "you lose to";
  return [
    fallingSymbols(played, pace),
    html("p", { class: "outcome", role: "status", "--wait": `${shown * pace}ms` }, [
      games === 1 ? "After " : `In the first of ${whole(games)} games, after `,
      `${count(sample.length, ...DRAWS[played.game.kind])}, `,
      sample.winner === null ? "it is a draw" : `${verb} ${spelt(sample.winner)}`,
      sample.scores ? `: ${sample.scores.join(" to ")}.` : ".",
    ]),
  ];
}

/** @param {Race} race @param {number[]} won games by seat, then the draws */
function tallyView(race, won) {
  const games = won.reduce((sum, wins) => sum + wins, 0);
  const rows = race.players.map(({ pattern, wins }, seat) => ({
    name: `${seatName(race, seat)}, ${spelt(pattern)}`,
    chance: wins.value,
    seat,
  }));
  if (race.draw.exact !== "0")
    rows.push({ name: "Draw", chance: race.draw.value, seat: rows.length });
  const share = (/** @type {number} */ seat) => won[seat] / Math.max(games, 1);
  return table("The tally", rows, [
    { title: `After ${count(games, "game")}`, cell: ({ name }) => name },
    { title: "Won", kind: "number", cell: ({ seat }) => whole(won[seat]) },
    {
      title: "So far",
      kind: "wide",
      cell: ({ seat, chance }) =>
        html("div", { class: "gauge", "--chance": chance ?? 0 }, [
          html("span", {}, games > 0 ? percent(share(seat)) : "–"),
          chanceBar(share(seat), seat),
        ]),
    },
    { title: "True chance", kind: "number", cell: ({ chance }) => percent(chance) },
  ]);
}

/** @param {import("../core/form.js").Form} form */
export function playPanel(form) {
  /** @type {{json: object, race: Race, won: number[]} | undefined} */
  let match;
  const tally = html("div", { class: "tally" });
  const controls = html("fieldset", { class: "actions", disabled: true }, [
    button("Play a game", () => play(1), { class: "primary" }),
    button("Play 1,000", () => play(1000)),
  ]);
  const panel = new Panel(form, "Play it", sampleView, controls);
  panel.element.append(tally);

  /** @param {number} games */
  async function play(games) {
    if (!match) return;
    const { json, race, won } = match;
    const simulate = { games, seed: Math.floor(Math.random() * 2 ** 31) };
    const answer = await panel.ask(() => ({ path: "penney", json: { ...json, simulate } }));
    if (!answer) return;
    const { games_won, games_drawn } = answer.simulation;
    for (const [seat, wins] of [...games_won, games_drawn].entries()) won[seat] += wins;
    // The tally would give the result away while the symbols are still falling.
    const falling = panel.element.querySelector(".outcome")?.getAnimations() ?? [];
    await Promise.allSettled(falling.map(({ finished }) => finished));
    if (match.won === won) fill(tally, tallyView(race, won));
  }

  return {
    element: panel.element,
    /** Starts a new tally, unless the game is the same. @param {object} json @param {Race} race */
    seat(json, race) {
      if (!controls.disabled && match?.race === race) return;
      match = { json, race, won: Array(race.players.length + 1).fill(0) };
      controls.disabled = tally.inert = false;
      panel.say(note("Watch the symbols fall, and see your tally close in on the true chance."));
      fill(tally, tallyView(race, match.won));
    },
    suspend() {
      controls.disabled = tally.inert = true;
      panel.suspend();
    },
  };
}
