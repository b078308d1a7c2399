// What the first proposer keeps, or lacks, for each size of crew.
import { figure } from "../charts/figure.js";
import { extent, plot } from "../charts/plot.js";
import { html, svg } from "../core/dom.js";
import { count, decimal, series, whole } from "../core/format.js";
import { fold, legend, note, swatch } from "../core/layout.js";
import { table } from "../core/table.js";
import { failureOf } from "./rules.js";

/** @import { Crew, Crews, Split } from "./types.js" */
/** @import { Failure } from "./rules.js" */
/** @typedef {{from: number, to: number}} Band */

const MOST_BANDS_IN_SIGHT = 12;
const LABEL_WIDTH = 44;
const SHORT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** @param {number} coins */
const short = (coins) =>
  Math.abs(coins) >= 1e4 ? SHORT.format(coins).replace("-", "−") : decimal(coins);

/** The runs of crew sizes whose first proposer fails. @param {Crew[]} crews */
function doomedBands(crews) {
  /** @type {Band[]} */
  const bands = [];
  for (const { crew } of crews.filter(({ proposer_coins }) => proposer_coins === null)) {
    const last = bands.at(-1);
    if (last?.to === crew - 1) last.to = crew;
    else bands.push({ from: crew, to: crew });
  }
  return bands;
}

/** @param {Band} band */
const bandName = ({ from, to }) => (from === to ? whole(from) : `${whole(from)}–${whole(to)}`);

/** @param {Band[]} bands @param {number} listed @param {Split} split */
function doomedList(bands, listed, { pirates, deaths }) {
  const names = bands.map(bandName);
  const isLong = names.length > MOST_BANDS_IN_SIGHT + 1;
  const found =
    names.length > 0
      ? `No plan can save the proposer in crews of ${series(names, MOST_BANDS_IN_SIGHT)}.`
      : `The proposer has a plan that passes in every crew of up to ${whole(listed)}.`;
  const beyond = [
    ` The chart and this list stop at ${whole(listed)} of the ${whole(pirates)} pirates.`,
    deaths > 0 &&
      ` The last doomed crews are those of ${bandName({ from: pirates - deaths + 1, to: pirates })}.`,
  ];
  return [
    note(found, listed < pirates && beyond),
    isLong && fold(`All ${whole(names.length)} runs of doomed crews`, note(names.join("; "))),
  ];
}

/** @param {Crew} crew @param {Failure} failure */
function story({ crew, proposer_coins, shortfall }, failure) {
  const start = `In a crew of ${whole(crew)}, the proposer`;
  if (proposer_coins !== null)
    return `${start} keeps ${proposer_coins ? count(proposer_coins, "coin") : "nothing"}.`;
  return `${start} ${failure.one}: ${shortfall === null ? "no sum would save him" : `he is ${lack(shortfall)} short`}.`;
}

/** Past 2^53 a shortfall arrives rounded. @param {number} coins */
const lack = (coins) =>
  Number.isSafeInteger(coins) ? count(coins, "coin") : `about ${decimal(coins)} coins`;

/** @param {Crew[]} crews @param {Band[]} bands @param {number} width @param {(crew: Crew) => void} onPoint */
function chart(crews, bands, width, onPoint) {
  const balances = crews.map(
    ({ proposer_coins, shortfall }) => proposer_coins ?? -(shortfall ?? 0),
  );
  const range = extent([0, 1, ...balances]);
  const isLabelled = width / crews.length > LABEL_WIDTH;
  const room = (range.high - range.low) * (isLabelled ? 0.12 : 0.03);
  const [low, high] = [range.low && range.low - room, range.high + room];
  const [first, last] = [0.5, crews.length + 0.5];
  const frame = {
    label: "The proposer’s coins or shortfall, by the size of the crew",
    width,
    height: 240,
    across: { title: "pirates in the crew", low: first, high: last, integral: true, tight: true },
    up: { title: "coins", low, high, integral: true, tight: true, format: short },
  };
  return plot(frame, (x, y) => {
    const half = x(1) - x(0) > 5 ? 0.34 : 0.5;
    const box = (/** @type {number[]} */ [left, right, top, bottom]) =>
      `M${x(left)} ${y(top)}H${x(right)}V${y(bottom)}H${x(left)}z`;
    const bars = (/** @type {number} */ sign) =>
      balances
        .map((coins, index) =>
          Math.sign(coins) === sign ? box([index + 1 - half, index + 1 + half, coins, 0]) : "",
        )
        .join("");
    const cursor = svg("path", { class: "cursor" });
    const point = (/** @type {PointerEvent} */ { clientX }) => {
      const { left, width } = area.getBoundingClientRect();
      const crew = Math.max(
        1,
        Math.min(Math.ceil(((clientX - left) / width) * crews.length), crews.length),
      );
      cursor.setAttribute("d", `M${x(crew)} ${y(high)}V${y(low)}`);
      onPoint(crews[crew - 1]);
    };
    const area = svg("path", {
      class: "touch",
      d: box([first, last, high, low]),
      onpointermove: point,
      onpointerdown: point,
    });
    return [
      svg("path", {
        class: "doomed",
        d: bands.map(({ from, to }) => box([from - 0.5, to + 0.5, high, low])).join(""),
      }),
      svg("path", { class: "kept", d: bars(1) }),
      svg("path", { class: "lacked", d: bars(-1) }),
      svg("path", { class: "zero", d: `M${x(first)} ${y(0)}H${x(last)}` }),
      isLabelled &&
        balances.map((coins, index) =>
          svg(
            "text",
            { x: x(index + 1), y: y(coins) + (coins < 0 ? 15 : -6), "text-anchor": "middle" },
            crews[index].shortfall === null ? "✕" : short(coins),
          ),
        ),
      cursor,
      area,
    ];
  });
}

/** @param {Crews} answer @param {Split} split of the whole crew, which may be larger */
export function crewsView({ crews, rules }, split) {
  const [bands, failure] = [doomedBands(crews), failureOf(rules)];
  const readout = html("p", { class: "readout" }, story(crews[crews.length - 1], failure));
  const read = (/** @type {Crew} */ crew) => readout.replaceChildren(story(crew, failure));
  return [
    figure((width) => chart(crews, bands, width, read)),
    legend([
      [swatch("paid"), "what the proposer keeps"],
      bands.length > 0 && [swatch("doomed"), "no plan passes"],
      bands.length > 0 && [swatch("dead"), "what he would have to add from his own pocket"],
    ]),
    readout,
    doomedList(bands, crews.length, split),
    fold(
      "The figures",
      table("Each crew", crews, [
        { title: "Crew", cell: ({ crew }) => whole(crew) },
        {
          title: "The proposer keeps",
          kind: "number",
          cell: ({ proposer_coins }) =>
            proposer_coins === null ? failure.state : whole(proposer_coins),
        },
        {
          title: "Shortfall",
          kind: "number",
          cell: ({ shortfall }) =>
            shortfall === null ? "no sum would do" : shortfall ? lack(shortfall) : "none",
        },
      ]),
    ),
  ];
}
