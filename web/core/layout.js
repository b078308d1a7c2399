// The parts that every puzzle's page is laid out with.
import { copier } from "./copy.js";
import { button, html } from "./dom.js";

/** @import { Child, Children } from "./dom.js" */
/** @import { Form } from "./form.js" */

/**
 * @typedef {object} Puzzle
 * @property {string} name as in links
 * @property {string} label on its tab
 * @property {string} title
 * @property {Form} form
 * @property {HTMLElement} element
 * @property {() => Promise<void>} solve brings every panel up to date with the form
 */

/**
 * @param {object} parts
 * @param {string} parts.name @param {string} parts.label @param {string} parts.title
 * @param {string} parts.rules
 * @param {Record<string, Record<string, string>>} parts.examples settings, by their button's label
 * @param {Form} parts.form @param {Child} parts.settings
 * @param {{element: HTMLElement}[]} parts.panels
 * @param {() => Promise<void>} parts.solve
 * @returns {Puzzle}
 */
export function puzzlePage({ rules, examples, settings, panels, ...puzzle }) {
  const { form, title } = puzzle;
  const link = copier("Copy a link to this puzzle", () => {
    form.settle();
    return location.href;
  });
  const tries = Object.entries(examples).map(([label, example]) =>
    button(label, () => form.restart(example)),
  );
  const element = html(
    "article",
    { class: "puzzle" },
    html("header", {}, html("h1", {}, title), html("p", { class: "rules" }, rules)),
    html("section", { class: "settings", "aria-label": "Settings" }, settings, [
      html("div", { class: "examples", role: "group", "aria-label": "Examples" }, tries),
      link.trigger,
      link.output,
    ]),
    html(
      "div",
      { class: "panels" },
      panels.map((panel) => panel.element),
    ),
  );
  const solve = () => {
    link.hide(); // it would be out of date
    return puzzle.solve();
  };
  return { ...puzzle, element, solve };
}

/** @param {string} summary @param {Children} children */
export const fold = (summary, ...children) =>
  html("details", { class: "fold" }, html("summary", {}, summary), html("div", {}, children));

/** @param {Children} children */
export const sideBySide = (...children) => html("div", { class: "side-by-side" }, children);

/** The answer in one sentence. @param {Children} children */
export const verdict = (...children) => html("p", { class: "verdict", role: "status" }, children);

/** @param {Children} children */
export const note = (...children) => html("p", { class: "note" }, children);

/** @param {string[]} details */
export const cautions = (details) =>
  details.map((detail) => html("p", { class: "caution" }, detail));

/** Figures with their captions. @param {Record<string, Child>} figures undefined is left out */
export function facts(figures) {
  const given = Object.entries(figures).filter(([, figure]) => figure !== undefined);
  return html(
    "dl",
    { class: "facts" },
    given.map(([term, figure]) => html("div", {}, html("dt", {}, term), html("dd", {}, figure))),
  );
}

/** @param {[Child, Child][]} entries a mark and its meaning */
export const legend = (entries) =>
  html(
    "ul",
    { class: "legend" },
    entries.map(([mark, meaning]) => html("li", {}, mark, meaning)),
  );

/** @param {string} kind its class */
export const swatch = (kind) => html("span", { class: `swatch ${kind}` });

/** Keeps what is wide from widening the page. @param {string} label @param {Children} children */
export const scroller = (label, ...children) =>
  html("div", { class: "scroller", role: "group", "aria-label": label, tabindex: 0 }, children);
