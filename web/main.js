// Shows the puzzle that the address names, and keeps the address in step with its form.
import { html } from "./core/dom.js";
import { BrokenLink, readLink, writeLink } from "./core/link.js";
import { penney } from "./penney/penney.js";
import { pirates } from "./pirates/pirates.js";
import { spice } from "./spice/spice.js";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const notice = html("p", { class: "notice", role: "alert" });
const pages = [pirates(), penney(), spice()].map((puzzle) => ({
  puzzle,
  tab: html("a", { href: `#${puzzle.name}` }, puzzle.label),
}));
let current = pages[0];

/** @param {typeof current} page */
function show(page) {
  current = page;
  for (const { tab } of pages) tab.ariaCurrent = tab === page.tab ? "page" : null;
  document.title = `${page.puzzle.title} · puzzled`;
  document.documentElement.dataset.puzzle = page.puzzle.name;
  main.replaceChildren(notice, page.puzzle.element);
}

/** @param {typeof current} page */
function remember({ puzzle, tab }) {
  tab.href = writeLink(puzzle.name, puzzle.form.save());
}

function openLink() {
  let page = pages[0];
  try {
    const link = readLink(location.hash);
    const named = link.name ? pages.find(({ puzzle }) => puzzle.name === link.name) : page;
    if (!named) throw new BrokenLink("it names no puzzle that this page knows");
    page = named;
    // Coming back by a tab must keep what its link cannot hold: a large table.
    if (page.tab.hash !== location.hash) page.puzzle.form.load(link.settings());
    notice.textContent = "";
  } catch (error) {
    if (!(error instanceof BrokenLink)) throw error;
    notice.textContent = `This link cannot be opened: ${error.message}. Here is the classic case instead.`;
    page.puzzle.form.load(new Map());
  }
  remember(page);
  show(page);
  page.puzzle.solve();
}

for (const page of pages) {
  page.puzzle.form.onSettle = () => {
    remember(page);
    if (page !== current) return;
    notice.textContent = "";
    history.replaceState(null, "", page.tab.href);
    page.puzzle.solve();
  };
}
document.querySelector("nav")?.append(...pages.map(({ tab }) => tab));
addEventListener("hashchange", openLink);
openLink();
