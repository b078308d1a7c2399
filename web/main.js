// Shows the puzzle that the address names, and makes each new question a step of the history.
import { html } from "./core/dom.js";
import { BrokenLink, readLink, writeLink } from "./core/link.js";
import { remind, reminder } from "./core/notices.js";
import { Steps } from "./core/steps.js";
import { penney } from "./penney/penney.js";
import { pirates } from "./pirates/pirates.js";
import { spice } from "./spice/spice.js";

/** @typedef {{puzzle: import("./core/puzzle.js").Puzzle, tab: HTMLAnchorElement}} Page */

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const notice = html("p", { class: "notice", role: "alert" });
/** @type {Page[]} */
const pages = [pirates(), penney(), spice(() => turnTo(pages[2]))].map((puzzle) => ({
  puzzle,
  tab: html("a", { href: `#${puzzle.name}` }, puzzle.label),
}));
const steps = new Steps();
let current = pages[0];

/**
 * Records the page's question, and answers it.
 * @param {Page} page @param {boolean} sameStep
 * @param {string} [address] in place of the question's own link
 */
function show(page, sameStep, address) {
  const { puzzle } = page;
  current = page;
  page.tab.href = writeLink(puzzle.name, puzzle.form.save());
  steps.record(address ?? page.tab.href, puzzle.form.question(), sameStep);
  if (!puzzle.element.isConnected) {
    for (const { tab } of pages) tab.ariaCurrent = tab === page.tab ? "page" : null;
    document.title = `${puzzle.title} · puzzled`;
    document.documentElement.dataset.puzzle = puzzle.name;
    main.replaceChildren(notice, puzzle.element);
    remind();
  }
  puzzle.solve();
}

/** A tab keeps its form as it was left, which is more than its link may hold. @param {Page} page */
function turnTo(page) {
  current.puzzle.form.flush();
  notice.textContent = "";
  show(page, false);
}

/** Follows the browser to a link, or to another step of its history. */
function arrive() {
  let page = pages[0];
  const known = steps.arrive();
  notice.textContent = "";
  try {
    const link = readLink(location.hash);
    const named = link.name ? pages.find(({ puzzle }) => puzzle.name === link.name) : page;
    if (!named) throw new BrokenLink("it names no puzzle that this page knows");
    page = named;
    if (known) page.puzzle.form.restore(known);
    else page.puzzle.form.load(link.settings());
  } catch (error) {
    if (!(error instanceof BrokenLink)) throw error;
    notice.textContent = `This link cannot be opened: ${error.message}. Here is the classic case instead.`;
    page.puzzle.form.load(new Map());
  }
  // A broken link stays in the address bar, where it can be mended.
  show(page, true, notice.textContent ? location.href : undefined);
  if (notice.textContent) notice.scrollIntoView({ block: "center" });
}

for (const page of pages) {
  page.puzzle.form.onSettle = (sameStep) => {
    if (page !== current) return;
    notice.textContent = "";
    show(page, sameStep);
  };
  page.tab.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    turnTo(page);
  });
}
document.querySelector("nav")?.append(...pages.map(({ tab }) => tab));
document.body.append(reminder);
addEventListener("popstate", () => {
  steps.leave(current.puzzle.form.question());
  current.puzzle.form.cancel();
  arrive();
});
arrive();
