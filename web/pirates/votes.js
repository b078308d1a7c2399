// Each voter's reason, for the best plan and for the user's own.
import { html } from "../core/dom.js";
import { count, whole } from "../core/format.js";
import { note, verdict } from "../core/layout.js";
import { table } from "../core/table.js";

/** @import { Ballot, Split, Vote } from "./types.js" */

/** @param {Vote} voter */
function reason({ offer, fallback, price, vote }) {
  if (fallback === null) return "He would go overboard too, so any offer will do.";
  const otherwise = `He would get ${fallback ? whole(fallback) : "nothing"} if this plan failed`;
  if (vote) return `${otherwise}, so ${whole(offer)} is enough to buy him.`;
  return `${otherwise}, and takes no less than ${whole(price)}.`;
}

/** Neighbours in the same position share a row. @param {Vote[]} votes */
function runsOf(votes) {
  /** @type {(Vote & {last: number})[]} */
  const runs = [];
  for (const voter of votes) {
    const run = runs.at(-1);
    const alike =
      run?.offer === voter.offer && run.price === voter.price && run.fallback === voter.fallback;
    if (alike) run.last = voter.rank;
    else runs.push({ ...voter, last: voter.rank });
  }
  return runs;
}

/** @param {string} label @param {Vote[]} votes */
function voteTable(label, votes) {
  if (votes.length === 0) return note("Nobody else is left to vote.");
  return table(label, runsOf(votes), [
    {
      title: "Pirate",
      kind: "exact",
      cell: ({ rank, last }) => whole(rank) + (last > rank ? `–${whole(last)}` : ""),
    },
    {
      title: "Vote",
      cell: ({ vote }) => html("b", { class: vote ? "aye" : "nay" }, vote ? "Aye" : "Nay"),
    },
    { title: "Offer", kind: "number", cell: ({ offer }) => whole(offer) },
    { title: "Price", kind: "number", cell: ({ price }) => whole(price) },
    { title: "Why", kind: "prose", cell: reason },
  ]);
}

/** @param {Split} split */
export function votesView({ votes = [], votes_needed, proposer, rules }) {
  const own = rules.proposer_votes ? ", his own included" : " from the others";
  return [
    note(`Pirate ${whole(proposer)} needs ${count(votes_needed, "vote")}${own}.`),
    voteTable("The votes", votes),
  ];
}

/** @param {{ballot: Ballot}} answer */
export function ballotView({ ballot }) {
  return [
    verdict(
      "Your plan ",
      html("em", {}, ballot.passes ? "passes" : "fails"),
      `: it gets ${count(ballot.yes, "vote")} and needs ${whole(ballot.votes_needed)}.`,
    ),
    voteTable("The ballot", ballot.votes),
  ];
}
