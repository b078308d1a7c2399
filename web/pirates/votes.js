// Each voter's reason, for the best plan and for the user's own.
import { html } from "../core/dom.js";
import { brief, count, series, whole } from "../core/format.js";
import { note, verdict } from "../core/layout.js";
import { table } from "../core/table.js";

/** @import { Ballot, Split, Vote } from "./types.js" */
/** @typedef {Vote & {ranks: number[]}} Bloc voters in the same position */

/** In a larger crew, those who reason alike share a row. */
const MOST_ONE_BY_ONE = 12;

/** @param {boolean} vote */
export const voteMark = (vote) => html("b", { class: vote ? "aye" : "nay" }, vote ? "Aye" : "Nay");

/** Completes "would …", for if the plan fails. @param {Vote} voter */
export function prospect({ fallback, lot, expelled }) {
  if (fallback === null) return "go overboard too";
  if (expelled) return "be expelled with nothing";
  if (lot) return `have a ${brief(lot.chance)} chance of ${count(lot.coins, "coin")}`;
  return `get ${fallback ? whole(fallback) : "nothing"}`;
}

/** @param {Bloc} bloc */
function reason(bloc) {
  const { offer, price, vote, ranks } = bloc;
  const otherwise = `${ranks.length > 1 ? "Each" : "He"} would ${prospect(bloc)} if this plan failed`;
  if (price === 0) return `${otherwise}, so any offer will do.`;
  if (vote) return `${otherwise}, so ${whole(offer)} is enough to buy him.`;
  return `${otherwise}, and takes no less than ${whole(price)}.`;
}

/** @param {Vote[]} votes @param {(voter: Vote) => unknown} likeness */
function blocsOf(votes, likeness) {
  /** @type {Map<unknown, Bloc>} */
  const blocs = new Map();
  for (const voter of votes) {
    const bloc = blocs.get(likeness(voter)) ?? { ...voter, ranks: [] };
    blocs.set(likeness(voter), bloc);
    bloc.ranks.push(voter.rank);
  }
  return [...blocs.values()];
}

/** @param {Vote} voter */
const position = (voter) => `${voter.offer} ${voter.price} ${prospect(voter)}`;

/** "3–9", "2, 4, … 40" or "Some of 2–40". @param {number[]} ranks */
function ranksInBrief(ranks) {
  const [first, last] = [ranks[0], ranks[ranks.length - 1]];
  if (ranks.length > 2 && last - first < ranks.length) return `${whole(first)}–${whole(last)}`;
  if (ranks.length <= 3) return ranks.map(whole).join(", ");
  const isRegular = ranks.every((rank, index) => rank === first + index * (ranks[1] - first));
  if (!isRegular) return `Some of ${whole(first)}–${whole(last)}`;
  return `${whole(first)}, ${whole(ranks[1])}, … ${whole(last)}`;
}

/** Who carries the plan, and why, in a sentence for each kind of supporter. @param {Split} split */
export function support({ votes = [], votes_needed, rules }) {
  if (votes.length === 0) return "Nobody else is left to vote.";
  const ayes = votes.filter(({ vote }) => vote);
  const blocs = blocsOf(ayes, position);
  const own = rules.proposer_votes ? ", his own included" : " from the others";
  const need = `He needs ${count(votes_needed, "vote")}${own}.`;
  if (blocs.length > 3)
    return `${need} He buys the cheapest: those who would do worst without him.`;
  const sentences = blocs.map((bloc) => {
    const { ranks, offer } = bloc;
    const named =
      ranks.length > 5 ? `${whole(ranks.length)} pirates` : `Pirates ${series(ranks.map(whole))}`;
    const [who, each] =
      ranks.length > 1 ? [`${named} vote`, "each"] : [`Pirate ${ranks[0]} votes`, "he"];
    return `${who} aye for ${offer ? count(offer, "coin") : "nothing"}: if the plan failed, ${each} would ${prospect(bloc)}.`;
  });
  return [need, ...sentences].join(" ");
}

/** @param {string} label @param {Vote[]} votes */
function voteTable(label, votes) {
  if (votes.length === 0) return note("Nobody else is left to vote.");
  const blocs = blocsOf(votes, votes.length > MOST_ONE_BY_ONE ? position : ({ rank }) => rank);
  return table(label, blocs, [
    {
      title: "Pirate",
      kind: "voters",
      cell: ({ ranks }) => [
        ranksInBrief(ranks),
        ranks.length > 3 && html("small", {}, count(ranks.length, "pirate")),
      ],
    },
    { title: "Vote", cell: ({ vote }) => voteMark(vote) },
    { title: "Offer", kind: "number", cell: ({ offer }) => whole(offer) },
    { title: "Price", kind: "number", cell: ({ price }) => whole(price) },
    { title: "Why", kind: "prose", cell: reason },
  ]);
}

/** @param {Split} split */
export const votesView = ({ votes = [], proposer }) => [
  votes.length > 0 &&
    note(
      `Each weighs pirate ${whole(proposer)}’s offer against what would follow without him. A voter’s price is the least that he says aye to.`,
    ),
  voteTable("The votes", votes),
];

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
