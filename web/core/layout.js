// The parts that every puzzle's page is laid out with.
import { html } from "./dom.js";

/** @import { Child, Children } from "./dom.js" */

/** @param {string} summary @param {Children} children */
export const fold = (summary, ...children) =>
  html("details", { class: "fold" }, html("summary", {}, summary), html("div", {}, children));

/** @param {Children} children */
export const sideBySide = (...children) => html("div", { class: "side-by-side" }, children);

/** The answer in one sentence. @param {Children} children */
export const verdict = (...children) => html("p", { class: "verdict", role: "status" }, children);

/** @param {Children} children */
export const note = (...children) => html("p", { class: "note" }, children);

/** @param {string[]} sentences */
export const cautions = (sentences) =>
  sentences.map((sentence) => html("p", { class: "caution" }, sentence));

/** Figures with their captions. @param {Record<string, Child>} figures undefined is left out */
export function facts(figures) {
  const given = Object.entries(figures).filter(([, figure]) => figure !== undefined);
  return html(
    "dl",
    { class: "facts" },
    given.map(([term, figure]) => html("div", {}, html("dt", {}, term), html("dd", {}, figure))),
  );
}

/** @param {([Child, Child] | false | undefined)[]} entries a mark and its meaning */
export const legend = (entries) =>
  html(
    "ul",
    { class: "legend" },
    entries.map((entry) => entry && html("li", {}, entry)),
  );

/** @param {string} kind its class */
export const swatch = (kind) => html("span", { class: `swatch ${kind}` });

/** Keeps what is wide from widening the page. @param {string} label @param {Children} children */
export const scroller = (label, ...children) =>
  html("div", { class: "scroller", role: "group", "aria-label": label, tabindex: 0 }, children);
