// Where the end of one pattern is the start of another, and Conway's rule that counts it.
import { html } from "../core/dom.js";
import { clip } from "../core/format.js";
import { note } from "../core/layout.js";
import { table } from "../core/table.js";
import { isPlain, token } from "./symbols.js";
import { spelt } from "./words.js";

/** @import { Race } from "./types.js" */

const MOST_PLAYERS = 6;
const LONGEST_PATTERN = 200;
const LONGEST_NUMBER = 12;
/** Two such patterns, slid along each other, fit a phone. */
const LONGEST_DRAWN = 6;

/** The runs that end one pattern and begin another, the longest first. @param {string} one @param {string} other */
const overlapsOf = (one, other) =>
  [...one].map((_, k, all) => all.slice(k).join("")).filter((end) => other.startsWith(end));

/** One pattern, and under it the other, slid along to each overlap. @param {Race} race @param {string} one @param {string} other */
function slid({ game }, one, other) {
  const { length } = [...one];
  const row = (/** @type {string} */ pattern, /** @type {number} */ shift, matched = length) =>
    html(
      "div",
      { "--shift": shift },
      [...pattern].map((symbol, k) =>
        html("span", { class: k >= matched && "spare" }, token(game.kind, symbol)),
      ),
    );
  const runs = overlapsOf(one, other);
  const label = runs.length > 0 ? `Overlaps: ${runs.join(", ")}` : "No overlap";
  return html("div", { class: "slid", role: "img", "aria-label": label }, [
    row(one, 0),
    runs.map((run) => row(other, length - [...run].length, [...run].length)),
    runs.length === 0 && html("small", {}, "no overlap"),
  ]);
}

/** A leading number as the sum of its overlaps' worths. @param {string[]} runs @param {number} base @param {string} total */
function sum(runs, base, total) {
  const worths = runs.map((run) => BigInt(base) ** BigInt([...run].length - 1));
  const terms = `${worths.join(" + ")} = `;
  return (worths.length > 1 && terms.length < 30 ? terms : "") + clip(total, 24);
}

/** Left out where it does not give the race's odds, as after a start. @param {Race} race @param {string[][]} numbers */
function conwayRule({ players, odds }, numbers) {
  if (!odds || numbers.flat().some((number) => number.length > LONGEST_NUMBER)) return null;
  const [[aa, ab], [ba, bb]] = numbers.map((row) => row.map(BigInt));
  const [mine, theirs] = odds.split(":").map(BigInt);
  if ((bb - ba) * theirs !== (aa - ab) * mine || bb - ba <= 0n || aa - ab <= 0n) return null;
  return html("p", { class: "formula" }, [
    `With ${spelt(players[0].pattern)} as A and ${spelt(players[1].pattern)} as B, Conway’s rule gives the odds on A: `,
    html("span", {}, "(BB − BA) to (AA − AB)"),
    " = ",
    html("span", {}, `(${bb} − ${ba}) to (${aa} − ${ab})`),
    " = ",
    html("b", {}, `${mine} to ${theirs}`),
    ".",
  ]);
}

/** @param {Race} race @param {number} base @param {string} own the pattern's overlaps with itself */
function waitRule({ duration }, base, own) {
  const wait = String(BigInt(base) * BigInt(own));
  if (wait !== duration?.mean.exact || wait.length > LONGEST_NUMBER) return null;
  return html(
    "p",
    { class: "formula" },
    `So the mean wait is ${base} × ${own} = `,
    html("b", {}, wait),
    ".",
  );
}

/** The symbols that can come up, which are all as likely where there are leading numbers. @param {Race} race */
const baseOf = ({ game }) =>
  game.kind === "die"
    ? game.weights.filter((weight) => weight !== "0").length
    : game.kind === "roulette" && game.greens > 0
      ? 3
      : 2;

/** Null where overlaps explain nothing, or are too many to read. @param {Race} race */
export function overlapsView(race) {
  const patterns = race.players.map(({ pattern }) => pattern);
  const longest = Math.max(...patterns.map((pattern) => [...pattern].length));
  if (race.streams === "separate" || patterns.length > MOST_PLAYERS || longest > LONGEST_PATTERN)
    return null;
  if (!patterns.every((pattern) => isPlain(race.game, pattern))) return null;

  const numbers = race.working?.leading_numbers;
  const base = baseOf(race);
  const pairs = patterns.flatMap((one, a) =>
    patterns.map((other, b) => {
      const runs = overlapsOf(one, other);
      return {
        one,
        other,
        runs,
        name: "ABCDEF"[a] + "ABCDEF"[b],
        worth: numbers && sum(runs, base, numbers[a][b]),
      };
    }),
  );
  const cards = () =>
    html(
      "div",
      { class: "overlaps" },
      pairs.map(({ one, other, name, worth }) =>
        html("div", {}, [
          html("small", {}, `${one}, then ${other}`),
          slid(race, one, other),
          worth && html("b", {}, `${name} = ${worth}`),
        ]),
      ),
    );
  const list = () =>
    table("The overlaps", pairs, [
      { title: "The end of", cell: ({ one }) => spelt(one) },
      { title: "begins", cell: ({ other }) => spelt(other) },
      { title: "Overlaps", cell: ({ runs }) => clip(runs.map(spelt).join(", "), 60) || "none" },
      !!numbers && {
        title: "Worth",
        kind: "number",
        cell: ({ name, worth }) => (patterns.length === 2 ? `${name} = ${worth}` : worth),
      },
    ]);
  return [
    html("h3", {}, "The overlaps"),
    note(
      "An overlap is a run that ends one pattern and begins another, or the same one again. ",
      numbers &&
        `Conway counts an overlap of one symbol as 1, of two as ${base}, of three as ${base ** 2}, and so on.`,
    ),
    patterns.length <= 2 && longest <= LONGEST_DRAWN ? cards() : list(),
    numbers && conwayRule(race, numbers),
    numbers && patterns.length === 1 && waitRule(race, base, numbers[0][0]),
  ];
}
