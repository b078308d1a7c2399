// Numbers and lists in words, short enough for the page whatever their size.
import { html } from "./dom.js";

/** @import { Exact } from "./types.js" */

const WHOLE = new Intl.NumberFormat("en");
const ROUNDED = new Intl.NumberFormat("en", { maximumSignificantDigits: 4 });
const AND = new Intl.ListFormat("en-GB");
/** A longer fraction says less at a glance than its decimal does. */
const LONGEST_FRACTION = 13;

/** @param {number} number */
export const whole = (number) => WHOLE.format(number);

/** @param {number} number */
export function decimal(number) {
  const size = Math.abs(number);
  const extreme = size > 1e15 || (size > 0 && size < 1e-4);
  const ordinary = size >= 1000 ? whole(Number(number.toFixed(1))) : ROUNDED.format(number);
  return (extreme ? number.toExponential(2) : ordinary).replace(/^-/, "−");
}

/** @param {number} number */
export const signed = (number) => (number > 0 ? "+" : "") + decimal(number);

/** Never rounds a chance to impossible or certain. @param {number | null} chance */
export function percent(chance) {
  const share = chance ?? 0;
  if (share > 0 && share < 0.001) return "<0.1%";
  if (share > 0.999 && share < 1) return ">99.9%";
  return `${Number((share * 100).toFixed(1))}%`;
}

/** @param {number} number @param {string} one @param {string} [many] */
export const count = (number, one, many = `${one}s`) =>
  `${whole(number)} ${number === 1 ? one : many}`;

/** @param {string} text @param {number} [longest] */
export function clip(text, longest = 40) {
  const letters = [...text.slice(0, 2 * longest + 2)];
  return letters.length > longest ? `${letters.slice(0, longest - 1).join("")}…` : text;
}

/** "a, b and 7 more". @param {string[]} words @param {number} [most] */
export function series(words, most = 8) {
  const left = words.length - most;
  return AND.format(left > 1 ? [...words.slice(0, most), `${whole(left)} more`] : words);
}

/** The fraction if it is short, else its rounded value. @param {Exact} number */
export function brief({ exact, value }) {
  if (exact.length <= LONGEST_FRACTION)
    return exact.includes("/") ? exact.replace("-", "−") : decimal(Number(exact));
  if (value !== null && value !== 0) return `≈\u202f${decimal(value)}`;
  const [above, below = "1"] = exact.split("/"); // beyond a double's range
  return `≈\u202f10^${above.length - below.length}`;
}

/** The fraction with its decimal. A long one unfolds on request. @param {Exact} number */
export function exactly(number, withDecimal = true) {
  if (number.exact.length > LONGEST_FRACTION) return unfolding(brief(number), number.exact);
  const rounded = withDecimal && number.exact.includes("/") && decimal(number.value ?? 0);
  return html(
    "span",
    { class: "exact" },
    brief(number),
    rounded && html("small", {}, ` (${rounded})`),
  );
}

/** @param {string} summary @param {string} digits */
export function unfolding(summary, digits) {
  return html(
    "details",
    { class: "exact" },
    html("summary", { title: "Show every digit" }, summary),
    html("code", { tabindex: 0 }, digits),
  );
}
