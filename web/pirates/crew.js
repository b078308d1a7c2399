// The split as a picture: a small crew in person, and a large one as tiles.
import { html, svg } from "../core/dom.js";
import { brief, count, whole } from "../core/format.js";
import { legend, note, swatch } from "../core/layout.js";
import { failureOf } from "./rules.js";
import { prospect, voteMark } from "./votes.js";

/** @import { Split, Vote } from "./types.js" */
/**
 * @typedef {object} Pirate
 * @property {number} rank
 * @property {number | null} coins
 * @property {"dead" | "expelled" | "proposer" | "paid" | "unpaid"} fate
 * @property {string} state what has become of him, if he is gone
 * @property {boolean} [aye] unless he has no vote, or it is not known
 * @property {Vote} [voter]
 * @property {string} [mean] his mean share, if it hangs on a lot
 */

const MOST_IN_PERSON = 10;
const TALLEST_STACK = 18;
const COIN_HEIGHT = 5;

/** @param {Split} split @returns {Pirate[]} */
function crewOf({ allocation, expected, ranks, proposer, votes, rules }) {
  const { state } = failureOf(rules);
  return allocation.map((coins, index) => {
    const rank = ranks.from + index;
    const known = { rank, coins, state };
    if (coins === null) return { ...known, fate: rules.rejected === "dies" ? "dead" : "expelled" };
    if (rank === proposer)
      return { ...known, fate: "proposer", aye: (votes && rules.proposer_votes) || undefined };
    const [voter, share] = [votes?.[rank - proposer - 1], expected?.[index]];
    const mean = share && share.exact !== String(coins) ? brief(share) : undefined;
    return { ...known, fate: coins > 0 ? "paid" : "unpaid", aye: voter?.vote, voter, mean };
  });
}

/** @param {Pirate} pirate */
function caption({ rank, coins, state, aye, voter, mean }) {
  const parts = [
    coins === null ? state : count(coins, "coin"),
    mean && `${mean} on average`,
    aye !== undefined && `votes ${aye ? "aye" : "nay"}`,
    voter && `would otherwise ${prospect(voter)}`,
  ];
  return `Pirate ${whole(rank)}: ${parts.filter(Boolean).join(", ")}`;
}

/** His reason in two or three words. @param {Pirate} pirate */
function motive({ fate, state, voter }) {
  if (!voter) return fate === "proposer" ? "proposes" : state;
  if (voter.fallback === null) return "or he dies";
  if (voter.lot) return `else maybe ${whole(voter.lot.coins)}`;
  return voter.expelled ? "else expelled" : `else gets ${whole(voter.fallback)}`;
}

/** @param {Pirate} pirate */
function face({ fate, aye }) {
  const path = (/** @type {string} */ kind, /** @type {string} */ d) =>
    svg("path", { class: kind, d });
  const mouth = aye === false || fate === "expelled" ? "M20 41q4-3 8 0" : "M19 38.5q5 4.5 10 0";
  const living = [
    path("line", `M12 26l24 7${mouth}`),
    svg("circle", { class: "ink", cx: 29, cy: 32, r: 3.4 }),
    svg("circle", { class: "ink", cx: 19, cy: 32.5, r: 1.4 }),
    fate === "proposer"
      ? [
          path("hat", "M1 24c6-2 8-18 23-18s17 16 23 18c-6 5-14 1-23 1s-17 4-23-1z"),
          path("badge", "M20.5 13l7 7m0-7l-7 7"),
        ]
      : path("scarf", "M10.5 27a13.8 13.8 0 0 1 27-1l7-3-1 5 3 4-9-4c-8-3-18-3-27-1z"),
  ];
  return svg(
    "svg",
    { class: "face", viewBox: "0 0 48 48" },
    svg("circle", { class: "head", cx: 24, cy: 31, r: 14 }),
    fate === "dead" ? path("line", "M16 26l5 5m0-5l-5 5M27 26l5 5m0-5l-5 5M19 38h10") : living,
  );
}

/** One coin drawn for each owned, until the richest would be too tall. */
function stack(/** @type {number} */ coins, /** @type {number} */ richest) {
  const drawn = Math.ceil(coins * Math.min(1, TALLEST_STACK / Math.max(richest, 1)));
  const height = drawn * COIN_HEIGHT + 8;
  const coin = (/** @type {unknown} */ _, /** @type {number} */ level) => {
    const [x, y] = [24 + ((level * 7) % 3) - 1, height - 10 - level * COIN_HEIGHT + 2];
    return [
      svg("path", { class: "edge", d: `M${x - 16} ${y}v3.5a16 4 0 0 0 32 0v-3.5z` }),
      svg("ellipse", { cx: x, cy: y, rx: 16, ry: 4 }),
    ];
  };
  return svg("svg", { class: "stack", viewBox: `0 0 48 ${height}` }, [
    Array.from({ length: drawn }, coin),
  ]);
}

/** @param {Pirate} pirate @param {number} richest */
function inPerson(pirate, richest) {
  const { rank, coins, aye, mean } = pirate;
  return [
    html("b", {}, coins === null ? "✕" : whole(coins)),
    mean && html("small", { class: "mean" }, `mean ${mean}`),
    stack(coins ?? 0, richest),
    face(pirate),
    html("span", {}, `Pirate ${rank}`),
    aye === undefined ? html("b", { class: "silent" }, "–") : voteMark(aye),
    html("small", { class: "motive" }, motive(pirate)),
  ];
}

/** @param {Pirate} pirate */
function asTile({ rank, coins, aye, mean }) {
  const shortRank = rank < 100_000 ? rank : `…${String(rank).slice(-3)}`;
  return [
    html("small", {}, shortRank),
    html("b", {}, coins === null ? "✕" : whole(coins), mean && "?", aye && html("small", {}, "✓")),
  ];
}

/** @param {Split} split */
function picture(split) {
  const small = split.pirates <= MOST_IN_PERSON;
  const letters = whole(Math.max(...split.allocation.map(Number))).length;
  const crew = crewOf(split);
  const mean = crew.find((pirate) => pirate.mean)?.mean; // the same for all in a draw
  const members = crew.map((pirate) => {
    const label = caption(pirate);
    const drawing = small ? inPerson(pirate, split.payouts[0].coins) : asTile(pirate);
    const image = html("div", { role: "img", "aria-label": label, title: label }, drawing);
    return html(
      "li",
      { class: pirate.fate === "expelled" && !small ? "dead" : pirate.fate },
      image,
    );
  });
  return [
    html(
      "ol",
      { class: small ? "crew" : "tiles", "aria-label": "The crew", "--letters": letters },
      members,
    ),
    !small &&
      legend([
        [swatch("dead"), `✕ ${failureOf(split.rules).state}`],
        [swatch("proposer"), "the proposer"],
        [swatch("paid"), "paid, with his coins"],
        [swatch("unpaid"), "unpaid"],
        split.votes && ["✓", " votes aye"],
        mean !== undefined && ["?", ` in the draw, for ${mean} on average`],
      ]),
  ];
}

/** How many get a coin, besides the proposer. @param {Split} split */
export const paidCount = ({ payouts, proposer_coins }) =>
  payouts.reduce((sum, { coins, pirates }) => sum + (coins > 0 ? pirates : 0), 0) -
  (proposer_coins > 0 ? 1 : 0);

/** A crew too large for its tiles, as one bar in proportion. @param {Split} split */
function wholeCrew(split) {
  const { pirates, deaths } = split;
  const paid = paidCount(split);
  const heads = { dead: deaths, proposer: 1, unpaid: pirates - deaths - 1 - paid, paid };
  const name = (/** @type {string} */ fate) =>
    fate === "dead" ? failureOf(split.rules).state : fate;
  const parts = Object.entries(heads).filter(([, number]) => number > 0);
  const label = `The whole crew: ${parts.map(([fate, number]) => `${whole(number)} ${name(fate)}`).join(", ")}`;
  return html(
    "div",
    { class: "whole-crew", role: "img", "aria-label": label, title: label },
    parts.map(([fate, number]) =>
      html("span", { class: `swatch ${fate}`, "--share": number / pirates }),
    ),
  );
}

/** @param {Split} split */
export const crewPicture = (split) => [
  split.allocation.length < split.pirates && [
    wholeCrew(split),
    note(`That is the whole crew, by fate. Below are ${split.allocation.length} of them, by rank.`),
  ],
  picture(split),
];
