// The split in words: who keeps what, who carries the plan, and whether ties matter.
import { button, html } from "../core/dom.js";
import { count, series, whole } from "../core/format.js";
import { note, verdict } from "../core/layout.js";
import { crewPicture, paidCount } from "./crew.js";
import { failureOf } from "./rules.js";
import { support } from "./votes.js";

/** @import { Split } from "./types.js" */

const FAVOURS = { junior: "Favour juniors", senior: "Favour seniors", random: "Draw lots" };

/** For a crew whose votes are not listed. @param {Split} split */
function purchase(split) {
  const { paid, votes_needed } = split;
  const need = `He needs ${count(votes_needed, "vote")}`;
  if (!paid) return `${need}, and pays nobody.`;
  if (paid.from === paid.to) return `${need}, and pays only pirate ${whole(paid.from)}.`;
  return `${need}, and pays ${count(paidCount(split), "pirate")}, from rank ${whole(paid.from)} to rank ${whole(paid.to)}.`;
}

/** @param {Split} split @param {(side: string) => void} favour */
function ties({ unique, first_tie, pirates, deaths, rules }, favour) {
  if (first_tie === null)
    return note("This split holds however ties are broken: no proposer has a choice to make.");
  const byLot = rules.favour === "random";
  const last = byLot
    ? "Several plans leave the proposer as much, so he draws lots. One draw is shown, with each mean share."
    : `Other plans would pass too and leave the proposer as much. This one favours ${rules.favour}s.`;
  const earlier = `The split rests on an earlier tie: with ${count(first_tie, "pirate")} left, the proposer could choose whom to buy, and ${byLot ? "draws lots" : "another choice may lead to another split"}.`;
  const others = Object.entries(FAVOURS).filter(([side]) => side !== rules.favour);
  const choose = (/** @type {string} */ side) => {
    element.closest("section")?.focus({ preventScroll: true });
    favour(side);
  };
  const element = html("div", { class: "caution ties" }, [
    html(
      "p",
      {},
      unique
        ? `No other plan serves him as well. ${earlier}`
        : [
            last,
            first_tie < pirates - deaths &&
              ` The first tie comes with ${count(first_tie, "pirate")} left.`,
          ],
    ),
    html(
      "div",
      { class: "actions" },
      others.map(([side, label]) => button(label, () => choose(side))),
    ),
  ]);
  return element;
}

/** @param {Split} split @param {(side: string) => void} favour breaks ties another way */
export function splitView(split, favour) {
  const { deaths, proposer, payouts } = split;
  const failure = failureOf(split.rules);
  const shares = payouts.map(
    ({ pirates, coins }) =>
      `${count(pirates, "pirate gets", "pirates get")} ${coins ? count(coins, "coin") : "nothing"}`,
  );
  const headline = [
    verdict(
      deaths > 0 && `${count(deaths, `pirate ${failure.one}`, `pirates ${failure.many}`)}. `,
      `Pirate ${whole(proposer)} keeps `,
      html("em", {}, split.proposer_coins > 0 ? whole(split.proposer_coins) : "none"),
      ` of the ${count(split.coins, "coin")}${deaths > 0 ? "." : `, and ${failure.none}.`}`,
    ),
    html("p", { class: "why" }, split.votes ? support(split) : purchase(split)),
  ];
  // A crew that is paged comes last, next to its pager.
  if (split.votes) return [headline, crewPicture(split), ties(split, favour)];
  return [
    headline,
    ties(split, favour),
    note(`Of those who stay, ${series(shares, 6)}.`),
    crewPicture(split),
  ];
}
