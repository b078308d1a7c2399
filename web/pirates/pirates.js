// The pirate game: which requests fill which panels.
import { html } from "../core/dom.js";
import { numberField, unseenField } from "../core/fields.js";
import { Form } from "../core/form.js";
import { whole } from "../core/format.js";
import { note } from "../core/layout.js";
import { Panel } from "../core/panel.js";
import { refuseAmbiguous } from "../core/parse.js";
import { puzzlePage } from "../core/puzzle.js";
import { crewsView } from "./crews.js";
import { RANKS_SHOWN, rankPager } from "./ranks.js";
import { roundsView } from "./rounds.js";
import { rulesInWords } from "./rules.js";
import { AMOUNTS, amounts, drawsLots, game, rulesOf, settings } from "./settings.js";
import { splitView } from "./split.js";
import { ballotView, votesView } from "./votes.js";

/** @import { Request } from "../core/api.js" */
/** @import { Crews, Rounds, Split } from "./types.js" */

/** The largest crew whose votes the service lists. */
const MOST_VOTERS = 10_000;
/** More rounds than this would be thinner than a pixel on a phone. */
const MOST_ROUNDS = 300;
/** Under lots, each cell of the rounds comes with a fraction too. */
const MOST_ROUNDS_BY_LOT = 100;
const MOST_CREWS = 2000;

const EXAMPLES = {
  "The classic five": {},
  "100 pirates, 20 coins": { pirates: "100", coins: "20" },
  "A two-thirds vote": { pirates: "8", "rules.quorum": "2/3" },
  "Ties drawn by lot": { pirates: "6", "rules.strict": "true", "rules.favour": "random" },
  "Expelled, not drowned": { pirates: "10", coins: "2", "rules.rejected": "expelled" },
  "A quadrillion pirates": { pirates: "10^15" },
};

/** @param {object} json */
const post = (json) => ({ path: "pirates", json });

/** @param {Form} form */
function splitRequest(form) {
  refuseAmbiguous(form, ...AMOUNTS);
  const crew = game(form);
  if (typeof crew.pirates !== "number" || crew.pirates <= RANKS_SHOWN)
    return post({ ...crew, include: ["votes"] });
  const from = Math.min(Number(form.get("ranks.from") || 1), crew.pirates);
  return post({ ...crew, ranks: { from, to: Math.min(from + RANKS_SHOWN - 1, crew.pirates) } });
}

/** A copy of the split has every rank, unless they are too many. @param {Request} request */
function withEveryRank(request) {
  const json = /** @type {{pirates: number}} */ (request.json);
  return json.pirates <= MOST_VOTERS ? post({ ...json, ranks: undefined }) : request;
}

/** @param {Form} form @param {number} pirates */
function ballotRequest(form, pirates) {
  refuseAmbiguous(form, "proposal");
  return post({ ...game(form), proposal: amounts(form.get("proposal"), pirates) });
}

export function pirates() {
  const form = new Form();
  const { content, refresh } = settings(form);
  form.add(unseenField("ranks.from", /^[1-9]\d{0,15}$/));
  form.onEdit = (name) => (name === "pirates" ? form.set({ "ranks.from": "" }) : refresh());
  const proposal = numberField("proposal", "Coins for each pirate, senior first", {
    placeholder: "such as 50, 0, 50, 0, 0",
    hint: "You are pirate 1. Share out all the coins, and the crew will vote.",
  });
  const rules = html("span");
  /** The whole crew's answer, of which the rounds and the crews may show a part. @type {Split} */
  let solved;

  const apply = form.apply.bind(form);
  const pager = rankPager(apply);
  const csv = (/** @type {string} */ part) => ({ parts: { [part]: "CSV" } });
  const split = new Panel(
    form,
    "The split",
    (/** @type {Split} */ answer) => splitView(answer, apply),
    null,
    { exported: withEveryRank },
  );
  split.element.append(pager.element);
  const votes = new Panel(form, "Why they vote as they do", votesView, null, csv("votes"));
  const rounds = new Panel(
    form,
    "Working backwards",
    (/** @type {Rounds} */ answer) => roundsView(answer, solved),
    null,
    csv("rounds"),
  );
  const crews = new Panel(
    form,
    "As the crew grows",
    (/** @type {Crews} */ answer) => crewsView(answer, solved),
    null,
    csv("crews"),
  );
  const ballot = new Panel(
    form,
    "Try your own plan",
    ballotView,
    form.add(proposal),
    csv("ballot"),
  );
  split.followers = [votes, rounds, crews, ballot, pager];

  /** @param {Split} answer */
  function explain(answer) {
    const { pirates } = answer;
    // The same small crews read differently as part of another whole.
    if (solved?.pirates !== pirates) for (const panel of [rounds, crews]) panel.forget();
    solved = answer;
    if (pirates <= MOST_VOTERS) votes.ask(() => post({ ...game(form), include: ["votes"] }));
    else votes.say(note(`Votes are listed for crews of up to ${whole(MOST_VOTERS)}.`));
    const mostRounds = drawsLots(form) ? MOST_ROUNDS_BY_LOT : MOST_ROUNDS;
    rounds.ask(() => post({ ...game(form, mostRounds), include: ["rounds"] }));
    crews.ask(() => post({ ...game(form, MOST_CREWS), include: ["crews"] }));
    if (form.get("proposal").trim()) ballot.ask(() => ballotRequest(form, pirates));
    else ballot.say(null);
  }

  return puzzlePage({
    name: "pirates",
    label: "Pirates",
    title: "The pirate game",
    rules,
    examples: EXAMPLES,
    form,
    settings: content,
    panels: [split, votes, rounds, crews, ballot],
    async solve() {
      refresh();
      rules.textContent = rulesInWords(rulesOf(form));
      const answer = await split.ask(() => splitRequest(form));
      if (!answer) return;
      pager.show(answer);
      explain(answer);
    },
  });
}
