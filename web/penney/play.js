// Playing for real: the service deals each game, and the page keeps the tally.

import { Problem } from "../core/api.js";
import { button, fill, html } from "../core/dom.js";
import { count, percent, whole } from "../core/format.js";
import { note } from "../core/layout.js";
import { table } from "../core/table.js";
import { extraPanel } from "./extra.js";
import { chanceBar } from "./race.js";
import { sampleView } from "./sample.js";
import { chance, seatName, spelt } from "./words.js";

/** @import { Race } from "./types.js" */

/** @param {Race} race @param {number[]} won games by seat, then the draws */
function tallyView(race, won) {
  const games = won.reduce((sum, wins) => sum + wins, 0);
  const rows = race.players.map(({ pattern, wins }, seat) => ({
    name: `${seatName(race, seat)}, ${spelt(pattern)}`,
    wins,
    seat,
  }));
  if (race.draw.exact !== "0")
    rows.push({
      name: rows.length > 1 ? "Draw" : "It never appears",
      wins: race.draw,
      seat: rows.length,
    });
  const share = (/** @type {number} */ seat) => won[seat] / Math.max(games, 1);
  return table("The tally", rows, [
    { title: `After ${count(games, "game")}`, cell: ({ name }) => name },
    { title: "Won", kind: "number", cell: ({ seat }) => whole(won[seat]) },
    {
      title: "So far",
      kind: "wide",
      cell: ({ seat, wins }) =>
        html("div", { class: "gauge", "--chance": wins.value ?? 0 }, [
          html("span", {}, games > 0 ? percent(share(seat)) : "–"),
          chanceBar(share(seat), seat < race.players.length ? seat : null),
        ]),
    },
    { title: "True chance", kind: "number", cell: ({ wins }) => chance(wins) },
  ]);
}

/** @param {import("../core/form.js").Form} form */
export function playPanel(form) {
  /** @type {{json: object, race: Race, won: number[]} | undefined} */
  let match;
  const tally = html("div", { class: "tally" });
  const controls = html("fieldset", { class: "actions deal", disabled: true }, [
    button("Play a game", () => play(1), { class: "primary" }),
    button("Play 1,000", () => play(1000)),
  ]);
  let lastGames = 1;
  const retry = () => play(lastGames);
  const panel = extraPanel(form, "Play it", sampleView, { controls, retry });
  panel.element.append(tally);

  /** @param {number} games @returns {Promise<void>} */
  async function play(games) {
    if (!match) return;
    lastGames = games;
    const { json, race, won } = match;
    const simulate = { games, seed: Math.floor(Math.random() * 2 ** 31) };
    const answer = await panel.ask(() => ({ path: "penney", json: { ...json, simulate } }));
    if (!answer || answer instanceof Problem) return;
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
