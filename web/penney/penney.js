// Penney's game: which requests fill which panels.
import { textField } from "../core/fields.js";
import { Form } from "../core/form.js";
import { note } from "../core/layout.js";
import { Panel } from "../core/panel.js";
import { integer } from "../core/parse.js";
import { puzzlePage } from "../core/puzzle.js";
import { cycleView, openingView } from "./cycle.js";
import { heatView } from "./heat.js";
import { playPanel } from "./play.js";
import { raceView } from "./race.js";
import { playersOf, rulesOf, settings, symbolsOf } from "./settings.js";
import { timelineSpan, timelineView } from "./timeline.js";

/** @import { Race, Table } from "./types.js" */

const RULES = `Two players each pick a pattern of heads and tails, and a coin is tossed until one of
the patterns appears. It sounds fair, but whatever run of three you pick, the second player can pick
a better one.`;

const EXAMPLES = {
  "The classic coin": {},
  "A biased coin": { "game.heads": "3/5", pattern: "HHH" },
  "Tricks with 52 cards": { "game.kind": "deck", pattern: "BBB" },
  "Three players": { pattern: "HHTH", against: "HTHH\nTHHT" },
};

/** The longest patterns, up to 3, whose table is still small. @param {Form} form */
function usualLength(form) {
  const symbols = symbolsOf(form).length;
  return [3, 2].find((length) => symbols ** length <= 36) ?? 1;
}

/** A pattern of the same shape as HHT, in this game's symbols. @param {Form} form */
function startAfresh(form) {
  const [first, second = first] = symbolsOf(form);
  form.set({ pattern: first + first + second, against: "", length: "" });
}

export function penney() {
  const form = new Form();
  const { content, refresh } = settings(form);
  const length = textField("length", "Length of the patterns");
  length.element?.classList.add("length");
  form.adapt("patterns", ([pattern, ...others]) => ({ pattern, against: others.join("\n") }));
  form.onEdit = (name) => {
    if (name === "game.kind") startAfresh(form);
    refresh();
  };

  const race = new Panel(form, "The odds", raceView);
  const play = playPanel(form);
  const timeline = new Panel(form, "When the game is won", timelineView, null, {
    parts: { timeline: "CSV" },
  });
  const tableView = (/** @type {Table} */ table) => [
    heatView(table, (pattern) => form.set({ pattern, against: "" })),
    cycleView(table),
  ];
  const table = new Panel(form, "Every pattern against every other", tableView, form.add(length), {
    parts: { matrix: "CSV of the table", replies: "CSV of the replies" },
  });
  const opening = new Panel(form, "If you must go first", openingView);
  race.followers = [play, timeline, table];
  table.followers = [opening];

  /** @param {Race} answer */
  function follow(answer) {
    const patterns = answer.players.map(({ pattern }) => pattern);
    const seated = { ...rulesOf(form), patterns, reply: false };
    play.seat(seated, answer);
    if (answer.score === "first")
      timeline.ask(() => ({ path: "penney", json: { ...seated, timeline: timelineSpan(answer) } }));
    else timeline.say(note("To see this chart, change “Who wins” to “First to appear”."));
  }

  async function survey() {
    const json = { ...rulesOf(form), length: integer(form.get("length")) ?? usualLength(form) };
    if (await table.ask(() => ({ path: "penney/table", json })))
      opening.ask(() => ({ path: "penney/opening", json }));
  }

  return puzzlePage({
    name: "penney",
    label: "Penney",
    title: "Penney’s game",
    rules: RULES,
    examples: EXAMPLES,
    form,
    settings: content,
    panels: [race, play, timeline, table, opening],
    async solve() {
      refresh();
      length.element?.querySelector("input")?.setAttribute("placeholder", `${usualLength(form)}`);
      if (form.get("pattern") === "") {
        race.suspend();
        return race.say(note("Type a pattern, or click its symbols one by one."));
      }
      const json = { ...rulesOf(form), ...playersOf(form) };
      const answer = await race.ask(() => ({ path: "penney", json }));
      if (!answer) return;
      follow(answer);
      await survey();
    },
  });
}
