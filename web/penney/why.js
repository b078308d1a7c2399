// Why the odds are what they are: the overlaps, and the states that a game passes through.
import { html } from "../core/dom.js";
import { exactly, whole } from "../core/format.js";
import { fold, note } from "../core/layout.js";
import { table } from "../core/table.js";
import { diagram, isDrawable } from "./diagram.js";
import { extraPanel } from "./extra.js";
import { overlapsView } from "./overlaps.js";
import { statesOf } from "./states.js";
import { DRAWS, patternName } from "./words.js";

/** @import { Race, Worked } from "./types.js" */

const MOST_COLUMNS = 4;
const MOST_STEPS = 8;
const ENDLESS_ONLY =
  "The states are drawn for a coin, die or wheel that is played until a pattern appears.";

/** @param {Worked} race @param {import("./states.js").Graph} graph */
function statesTable(race, { nodes }) {
  const rows = race.working.states.map((state, index) => ({ ...state, ...nodes[index] }));
  const steps = (/** @type {typeof rows[0]} */ { edges }) => [
    edges
      .slice(0, MOST_STEPS)
      .map(({ label, to }) => html("div", {}, `${label} → ${nodes[to].name}`)),
    edges.length > MOST_STEPS && `and ${whole(edges.length - MOST_STEPS)} more`,
  ];
  return table("The states", rows, [
    { title: "State", cell: ({ name }) => name },
    { title: "What comes next", kind: "steps", cell: steps },
    ...race.players.slice(0, MOST_COLUMNS).map((_, seat) => ({
      title: `${patternName(race, seat)} wins`,
      kind: "number",
      cell: (/** @type {typeof rows[0]} */ { wins }) => exactly(wins[seat], false),
    })),
    {
      title: `Mean ${DRAWS[race.game.kind][1]} to come`,
      kind: "number",
      cell: ({ mean_duration }) => exactly(mean_duration),
    },
  ]);
}

/** @param {Worked} race */
function whyView(race) {
  const graph = statesOf(race);
  const [draw, draws] = DRAWS[race.game.kind];
  const figures =
    race.players.length > 1 ? "your chance of winning" : `the mean number of ${draws} to come`;
  return [
    overlapsView(race),
    html("h3", {}, "The states"),
    note(
      "Only the latest symbols matter: those that could still grow into a pattern. ",
      race.streams === "separate" && "Each player has their own, and yours are written first. ",
      race.start && "The game is taken up in the first state. ",
      isDrawable(graph)
        ? `Each ${draw} follows one arrow, and each circle shows ${figures} from there.`
        : `This game has ${whole(race.working.states.length)} states, and too many steps between them to draw.`,
    ),
    isDrawable(graph) && diagram(graph),
    fold("The states as a table", statesTable(race, graph)),
  ];
}

/** @param {import("../core/form.js").Form} form */
export function whyPanel(form) {
  /** @type {Race} */
  let seated;
  const withoutStates = (/** @type {string} */ words) => [overlapsView(seated), note(words)];
  const panel = extraPanel(form, "Why?", whyView, {
    parts: { states: "CSV of the states" },
    instead: () =>
      withoutStates("This game has too many states to list. Shorter patterns have fewer."),
  });
  panel.element.classList.add("reasons");
  return {
    element: panel.element,
    suspend: () => panel.suspend(),
    /** @param {object} json @param {Race} race */
    seat(json, race) {
      seated = race;
      if (race.duration)
        panel.ask(() => ({ path: "penney", json: { ...json, include: ["working"] } }));
      else panel.say(withoutStates(ENDLESS_ONLY));
    },
  };
}
