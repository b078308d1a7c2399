// Penney's game: which requests fill which panels. The race is asked by itself, so that it shows
// whatever becomes of the extras.
import { Form } from "../core/form.js";
import { note } from "../core/layout.js";
import { Panel } from "../core/panel.js";
import { refuseAmbiguous } from "../core/parse.js";
import { puzzlePage } from "../core/puzzle.js";
import { biasPanel } from "./bias.js";
import { playPanel } from "./play.js";
import { countsOf, raceOf } from "./question.js";
import { raceView } from "./race.js";
import { settings } from "./settings.js";
import { strategyPanels } from "./strategy.js";
import { timelinePanel } from "./timeline.js";
import { whyPanel } from "./why.js";

const RULES = `In the classic game, two players each pick a pattern of heads and tails, and a coin is
tossed until one of the patterns appears. It sounds fair, but whatever run of three you pick, the
second player can pick a better one.`;

const EXAMPLES = {
  "The classic coin": {},
  "A biased coin": { "game.heads": "3/5", pattern: "HHH", against: "HTH" },
  "Tricks with 52 cards": { "game.kind": "deck", pattern: "BBB" },
  "Three players": { pattern: "HHTH", against: "HTHH\nTHHT" },
  "A coin each": { pattern: "HH", against: "HT", streams: "separate" },
  Wildcards: { pattern: "HHH|TTT", against: "T?TH" },
};

export function penney() {
  const form = new Form();
  const controls = settings(form);
  const race = new Panel(form, "The odds", raceView);
  const extras = [playPanel(form), whyPanel(form), timelinePanel(form), biasPanel(form)];
  const strategy = strategyPanels(form);
  race.followers = [...extras, ...strategy.panels];
  form.onEdit = (name) => {
    controls.edited(name);
    strategy.edited(name);
  };

  return puzzlePage({
    name: "penney",
    label: "Penney",
    title: "Penney’s game",
    rules: RULES,
    examples: EXAMPLES,
    form,
    settings: controls.content,
    panels: [race, ...extras, ...strategy.panels],
    async solve() {
      controls.refresh();
      strategy.refresh();
      if (form.get("pattern") === "") {
        race.suspend();
        return race.say(note("Type a pattern, or click its symbols one by one."));
      }
      const json = raceOf(form);
      const answer = await race.ask(() => {
        refuseAmbiguous(form, ...countsOf(form));
        return { path: "penney", json };
      });
      if (!answer) return;
      const patterns = answer.players.map(({ pattern }) => pattern);
      for (const extra of extras) extra.seat({ ...json, patterns, reply: false }, answer);
      await strategy.ask();
    },
  });
}
