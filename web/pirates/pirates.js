// The pirate game: which requests fill which panels.
import { textField, unseenField } from "../core/fields.js";
import { Form } from "../core/form.js";
import { whole } from "../core/format.js";
import { note } from "../core/layout.js";
import { Panel } from "../core/panel.js";
import { integer, items } from "../core/parse.js";
import { puzzlePage } from "../core/puzzle.js";
import { RANKS_SHOWN, rankPager } from "./ranks.js";
import { MOST_ROUNDS, roundsView } from "./rounds.js";
import { game, settings } from "./settings.js";
import { splitView } from "./split.js";
import { ballotView, votesView } from "./votes.js";

/** @import { Split } from "./types.js" */

/** The largest crew whose votes the service lists. */
const MOST_VOTERS = 10_000;

const RULES = `The most senior pirate proposes how to split the coins; if fewer than half of the
crew vote for it, he goes overboard and the next one proposes. Each wants first to live, then to be
rich, then to see his seniors drown, and all reason perfectly.`;

const EXAMPLES = {
  "The classic five": {},
  "100 pirates, 20 coins": { pirates: "100", coins: "20" },
  "A two-thirds vote": { pirates: "8", "rules.quorum": "2/3" },
  "A quadrillion pirates": { pirates: "10^15" },
};

/** @param {object} json */
const post = (json) => ({ path: "pirates", json });

/** @param {Form} form */
function splitRequest(form) {
  const crew = game(form);
  if (typeof crew.pirates !== "number" || crew.pirates <= RANKS_SHOWN) return post(crew);
  const from = Math.min(Number(form.get("ranks.from") || 1), crew.pirates);
  return post({ ...crew, ranks: { from, to: Math.min(from + RANKS_SHOWN - 1, crew.pirates) } });
}

export function pirates() {
  const form = new Form();
  const fields = settings(form);
  form.add(unseenField("ranks.from", /^[1-9]\d{0,15}$/));
  form.onEdit = (name) => name === "pirates" && form.set({ "ranks.from": "" });
  const proposal = textField("proposal", "Coins for each pirate, senior first", {
    placeholder: "such as 50, 0, 50, 0, 0",
    hint: "You are pirate 1. Share out all the coins, and the crew will vote.",
  });

  const pager = rankPager((rank) => form.set({ "ranks.from": String(rank) }));
  const split = new Panel(form, "The split", splitView);
  split.element.append(pager.element);
  const votes = new Panel(form, "Why they vote as they do", votesView, null, {
    parts: { votes: "CSV" },
  });
  const rounds = new Panel(form, "Working backwards", roundsView, null, {
    parts: { rounds: "CSV" },
  });
  const ballot = new Panel(form, "Try your own plan", ballotView, form.add(proposal));
  split.followers = [rounds, votes, ballot];

  /** @param {Split} answer */
  function explain({ pirates }) {
    if (pirates <= MOST_VOTERS) votes.ask(() => post({ ...game(form), include: ["votes"] }));
    else votes.say(note(`Votes are listed for crews of up to ${whole(MOST_VOTERS)}.`));
    rounds.ask(() => post({ ...game(form, MOST_ROUNDS), include: ["rounds"] }));
    const plan = items(form.get("proposal")).map(integer);
    if (plan.length > 0) ballot.ask(() => post({ ...game(form), proposal: plan }));
    else ballot.say(null);
  }

  return puzzlePage({
    name: "pirates",
    label: "Pirates",
    title: "The pirate game",
    rules: RULES,
    examples: EXAMPLES,
    form,
    settings: fields,
    panels: [split, rounds, votes, ballot],
    async solve() {
      const answer = await split.ask(() => splitRequest(form));
      if (!answer) return;
      pager.show(answer);
      explain(answer);
    },
  });
}
