// The rules in force, in words.
import { clip, whole } from "../core/format.js";

/** @import { Rules } from "./settings.js" */

/** How each fate of a failed proposer is spoken of. */
const FAILURES = {
  dies: {
    state: "overboard",
    one: "goes overboard",
    many: "go overboard",
    would: "go overboard",
    none: "nobody dies",
  },
  expelled: {
    state: "expelled",
    one: "is expelled",
    many: "are expelled",
    would: "be expelled",
    none: "nobody is expelled",
  },
};
/** @typedef {typeof FAILURES.dies} Failure */

/** @param {{rejected?: string}} rules */
export const failureOf = ({ rejected }) => FAILURES[rejected === "expelled" ? rejected : "dies"];

/** @type {Record<string, string | undefined>} */
const SHARES = {
  "1/2": "half",
  0.5: "half",
  "50%": "half",
  "1/3": "a third",
  "2/3": "two thirds",
  "1/4": "a quarter",
  "3/4": "three quarters",
};
/** @type {Record<string, string>} */
const RISKS = { neutral: "mean", cautious: "worst", hopeful: "best" };

/** What makes a plan fail. @param {Rules} rules */
function shortage({ quorum = "1/2", strict, proposer_votes, votes }) {
  const voters = proposer_votes === false ? "the others" : "the crew";
  if (votes) return "it gets fewer votes than the list asks for a crew of that size";
  if (["1", "100%"].includes(quorum)) return `any of ${voters} votes against it`;
  if (!/^[\d./ ]+%?$/.test(quorum)) return `too few of ${voters} vote for it`;
  const share = SHARES[quorum] ?? clip(quorum, 16);
  return `${strict ? "no more" : "fewer"} than ${share} of ${voters} vote for it`;
}

/** @param {unknown} amount */
const coins = (amount) =>
  `${clip(typeof amount === "number" ? whole(amount) : String(amount), 22)} ${String(amount) === "1" ? "coin" : "coins"}`;

/** @param {Rules["greed"]} greed */
function greedRule(greed = 1) {
  if (Array.isArray(greed)) return "Each has his own margin to gain before he votes aye.";
  if (greed === 0) return "A pirate votes for a plan that leaves him no worse off.";
  return greed !== 1 && `A vote costs ${coins(greed)} more than its owner would otherwise get.`;
}

/** @param {Rules["minimum"]} minimum */
function minimumRule(minimum) {
  if (Array.isArray(minimum))
    return "Each has his own least offer, below which he says nay unless his life is at stake.";
  return minimum && `Nobody whose life is safe accepts less than ${coins(minimum)}.`;
}

/** @param {Rules} rules */
export function rulesInWords(rules) {
  const { greed, bloodlust, favour, risk = "neutral" } = rules;
  const expels = rules.rejected === "expelled";
  const spite = greed === 0 ? "" : `, then to see his seniors ${expels ? "go" : "drown"}`;
  return [
    `The most senior pirate proposes how to split the coins. If ${shortage(rules)},`,
    `he ${expels ? "is expelled, alive but with nothing," : "goes overboard"} and the next one proposes.`,
    `Each wants first to ${expels ? "" : "live, then to "}be rich${spite}, and all reason perfectly.`,
    greedRule(greed),
    minimumRule(rules.minimum),
    /[1-9]/.test(bloodlust ?? "") &&
      `Each ${expels ? "expulsion" : "death"} is worth ${coins(bloodlust)} to those who watch.`,
    favour === "senior" && "Where votes cost the same, seniors are bought first.",
    favour === "random" &&
      `Where votes cost the same, lots are drawn, and a pirate rates a draw by its ${RISKS[risk]}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
