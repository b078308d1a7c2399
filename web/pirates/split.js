// The split as a picture: a small crew in person, and a large one as tiles.
import { html, svg } from "../core/dom.js";
import { count, series, whole } from "../core/format.js";
import { cautions, facts, legend, note, swatch, verdict } from "../core/layout.js";

/** @import { Split } from "./types.js" */
/** @typedef {{rank: number, coins: number | null, fate: keyof typeof FATES}} Pirate */

const MOST_IN_PERSON = 10;
const TALLEST_STACK = 18;
const COIN_HEIGHT = 5;
const FATES = { dead: "dies", proposer: "proposes", paid: "paid", unpaid: "unpaid" };

/** @param {Split} split @returns {Pirate[]} */
function crewOf({ allocation, ranks, proposer }) {
  return allocation.map((coins, index) => {
    const rank = ranks.from + index;
    if (coins === null) return { rank, coins, fate: "dead" };
    if (rank === proposer) return { rank, coins, fate: "proposer" };
    return { rank, coins, fate: coins > 0 ? "paid" : "unpaid" };
  });
}

/** @param {Pirate} pirate */
const caption = ({ rank, coins }) =>
  `Pirate ${whole(rank)}: ${coins === null ? "overboard" : count(coins, "coin")}`;

/** @param {Pirate["fate"]} fate */
function face(fate) {
  const path = (/** @type {string} */ kind, /** @type {string} */ d) =>
    svg("path", { class: kind, d });
  const mouth = fate === "unpaid" ? "M20 41q4-3 8 0" : "M19 38.5q5 4.5 10 0";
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
function inPerson({ rank, coins, fate }, richest) {
  return [
    html("b", {}, coins === null ? "✕" : whole(coins)),
    stack(coins ?? 0, richest),
    face(fate),
    html("span", {}, `Pirate ${rank}`),
    html("small", {}, FATES[fate]),
  ];
}

/** @param {Pirate} pirate */
function asTile({ rank, coins }) {
  const shortRank = rank < 100_000 ? rank : `…${String(rank).slice(-3)}`;
  return [html("small", {}, shortRank), html("b", {}, coins === null ? "✕" : whole(coins))];
}

/** @param {Split} split */
function picture(split) {
  const small = split.pirates <= MOST_IN_PERSON;
  const letters = whole(Math.max(...split.allocation.map(Number))).length;
  const members = crewOf(split).map((pirate) => {
    const label = caption(pirate);
    const drawing = small ? inPerson(pirate, split.payouts[0].coins) : asTile(pirate);
    const image = html("div", { role: "img", "aria-label": label, title: label }, drawing);
    return html("li", { class: pirate.fate }, image);
  });
  return [
    html(
      "ol",
      { class: small ? "crew" : "tiles", "aria-label": "The crew", "--letters": letters },
      members,
    ),
    !small &&
      legend([
        [swatch("dead"), "✕ overboard"],
        [swatch("proposer"), "the proposer"],
        [swatch("paid"), "paid, with his coins"],
        [swatch("unpaid"), "unpaid"],
      ]),
  ];
}

/** A crew too large for its tiles, as one bar in proportion. @param {Split} split */
function wholeCrew({ pirates, deaths, payouts, proposer_coins }) {
  const penniless = payouts.find(({ coins }) => coins === 0)?.pirates ?? 0;
  const unpaid = penniless - (proposer_coins === 0 ? 1 : 0);
  const heads = { dead: deaths, proposer: 1, paid: pirates - deaths - 1 - unpaid, unpaid };
  const parts = Object.entries(heads).filter(([, number]) => number > 0);
  const label = `The whole crew: ${parts.map(([fate, number]) => `${whole(number)} ${fate}`).join(", ")}`;
  return html(
    "div",
    { class: "whole-crew", role: "img", "aria-label": label, title: label },
    parts.map(([fate, number]) =>
      html("span", { class: `swatch ${fate}`, "--share": number / pirates }),
    ),
  );
}

/** @param {Split} split */
export function splitView(split) {
  const { deaths, proposer, payouts } = split;
  const shares = payouts.map(
    ({ pirates, coins }) =>
      `${count(pirates, "pirate gets", "pirates get")} ${coins ? count(coins, "coin") : "nothing"}`,
  );
  return [
    verdict(
      deaths > 0 && `${count(deaths, "pirate goes", "pirates go")} overboard. `,
      `Pirate ${whole(proposer)} keeps `,
      html("em", {}, split.proposer_coins > 0 ? whole(split.proposer_coins) : "none"),
      ` of the ${count(split.coins, "coin")}${deaths > 0 ? "." : ", and nobody dies."}`,
    ),
    split.allocation.length < split.pirates && [
      wholeCrew(split),
      note(
        `That is the whole crew, by fate. Below are ${split.allocation.length} of them, by rank.`,
      ),
    ],
    picture(split),
    split.pirates > MOST_IN_PERSON && note(`Of the living, ${series(shares, 6)}.`),
    facts({
      "Votes needed": whole(split.votes_needed),
      Overboard: whole(deaths),
      "Best plans": split.unique ? "Only this one" : "Several",
    }),
    !split.unique &&
      cautions(["Other plans would pass too and leave the proposer as much. This is one of them."]),
  ];
}
