// A puzzle's page: its heading, its settings with their examples, and its panels.
import { clipboard } from "./copy.js";
import { button, html } from "./dom.js";
import { sameQuestion } from "./form.js";
import { series } from "./format.js";

/** @import { Child } from "./dom.js" */
/** @import { Form, Question } from "./form.js" */

/**
 * @typedef {object} Puzzle
 * @property {string} name as in links
 * @property {string} label on its tab
 * @property {string} title
 * @property {Form} form
 * @property {HTMLElement} element
 * @property {() => Promise<void>} solve brings every panel up to date with the form
 */

/** Offers the user's own question back once an example has taken its place. @param {Form} form */
function wayBack(form) {
  let example = form.question();
  /** @type {Question | null} */
  let own = null;
  const back = () => {
    form.flush();
    if (own) form.restore(own);
    form.settle();
    element.closest("section")?.focus({ preventScroll: true });
  };
  const element = button("Bring back what I had", back, { class: "way-back", hidden: true });
  form.onRestart = (before) => {
    if (!sameQuestion(before, example) && before.texts.size > 0) own = before;
    example = form.question();
  };
  return {
    element,
    refresh() {
      element.hidden = !own || sameQuestion(own, form.question());
    },
  };
}

/** @param {Form} form */
function pageLink(form) {
  const copy = () => {
    form.flush();
    const missing = series(form.leftOut().map(({ label }) => `“${label}”`));
    const caveat = `This link leaves out ${missing}, which it has no room for. Send that along with it.`;
    return board.copy(location.href, missing ? { caveat } : {});
  };
  const trigger = button("Copy link", copy, {
    class: "quiet",
    "aria-label": "Copy link to this puzzle",
  });
  const board = clipboard(trigger);
  return { element: [trigger, board.element], hide: board.hide };
}

/** A closed fold says how many of its settings are in force. @param {Form} form @param {Element} page */
function markFolds(form, page) {
  for (const fold of page.querySelectorAll(".fold:has(.field)")) {
    const { length } = form.changedIn(fold);
    fold.querySelector("summary")?.setAttribute("data-changes", length > 0 ? `${length} set` : "");
  }
}

/**
 * @param {object} parts
 * @param {string} parts.name @param {string} parts.label @param {string} parts.title
 * @param {Child} parts.rules
 * @param {Record<string, Record<string, string>>} parts.examples settings, by their button's label
 * @param {Form} parts.form @param {Child} parts.settings
 * @param {{element: HTMLElement}[]} parts.panels
 * @param {() => Promise<void>} parts.solve
 * @returns {Puzzle}
 */
export function puzzlePage({ rules, examples, settings, panels, ...puzzle }) {
  const { form, title } = puzzle;
  const [link, back] = [pageLink(form), wayBack(form)];
  const tries = Object.entries(examples).map(([label, example]) =>
    button(label, () => form.restart(example)),
  );
  const element = html(
    "article",
    { class: "puzzle" },
    html("header", {}, html("h1", {}, title), link.element, html("p", { class: "rules" }, rules)),
    html("section", { class: "settings", "aria-label": "Settings", tabindex: -1 }, settings, [
      html("div", { class: "examples", role: "group", "aria-label": "Examples" }, tries),
      back.element,
    ]),
    html(
      "div",
      { class: "panels" },
      panels.map((panel) => panel.element),
    ),
  );
  const solve = () => {
    link.hide(); // it would be out of date
    back.refresh();
    const solved = puzzle.solve(); // which first hides the fields that do not apply
    markFolds(form, element);
    return solved;
  };
  return { ...puzzle, element, solve };
}
