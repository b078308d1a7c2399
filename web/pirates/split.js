// The split in words: who keeps what, who carries the plan, and whether ties matter.
import { button, html } from "../core/dom.js";
import { count, series, whole } from "../core/format.js";
import { note, verdict } from "../core/layout.js";
import { crewPicture, paidCount } from "./crew.js";
import { windowAt } from "./ranks.js";
import { failureOf } from "./rules.js";
import { support } from "./votes.js";

/** @import { Split } from "./types.js" */
/** @typedef {(settings: Record<string, string>) => void} Apply changes the form */

/** The largest crew that the service solves however ties are broken. */
const MOST_FOR_ANY_FAVOUR = 10_000;
const FAVOURS = { junior: "Favour juniors", senior: "Favour seniors", random: "Draw lots" };

/** The new answer replaces this button, so its panel takes the focus. @param {string} label @param {() => void} change */
function shortcut(label, change) {
  const control = button(label, () => {
    control.closest("section")?.focus({ preventScroll: true });
    change();
  });
  return control;
}

/** For a crew whose votes are not listed. @param {Split} split */
function purchase(split) {
  const { paid, votes_needed } = split;
  const need = `He needs ${count(votes_needed, "vote")}`;
  if (!paid) return `${need}, and pays nobody.`;
  if (paid.from === paid.to) return `${need}, and pays only pirate ${whole(paid.from)}.`;
  return `${need}, and pays ${count(paidCount(split), "pirate")}, from rank ${whole(paid.from)} to rank ${whole(paid.to)}.`;
}

/** @param {Split} split @param {Apply} apply */
function ties({ unique, first_tie, pirates, deaths, rules }, apply) {
  if (first_tie === null)
    return note("This split holds however ties are broken: no proposer has a choice to make.");
  const byLot = rules.favour === "random";
  const last = byLot
    ? "Several plans leave the proposer as much, so he draws lots. One draw is shown, with each mean share."
    : `Other plans would pass too and leave the proposer as much. This one favours ${rules.favour}s.`;
  const earlier = `The split rests on an earlier tie: with ${count(first_tie, "pirate")} left, the proposer could choose whom to buy, and ${byLot ? "draws lots" : "another choice may lead to another split"}.`;
  const others = Object.entries(FAVOURS).filter(([side]) => side !== rules.favour);
  return html("div", { class: "caution ties" }, [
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
    pirates <= MOST_FOR_ANY_FAVOUR &&
      html(
        "div",
        { class: "actions" },
        others.map(([side, label]) => shortcut(label, () => apply({ "rules.favour": side }))),
      ),
  ]);
}

/** @param {Split} split @param {Apply} apply */
export function splitView(split, apply) {
  const { deaths, proposer, payouts, paid, ranks } = split;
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
    html(
      "p",
      { class: "why" },
      split.votes ? support(split) : purchase(split),
      " ",
      paid &&
        (paid.from > ranks.to || paid.to < ranks.from) &&
        shortcut("Show the paid", () => apply(windowAt(paid.from, split))),
    ),
  ];
  // A crew that is paged comes last, next to its pager.
  if (split.votes) return [headline, crewPicture(split), ties(split, apply)];
  return [
    headline,
    ties(split, apply),
    note(`Of those who stay, ${series(shares, 6)}.`),
    crewPicture(split),
  ];
}
