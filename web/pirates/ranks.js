// Moves the window of ranks along a crew that is too large to show whole.
import { button, html } from "../core/dom.js";
import { whole } from "../core/format.js";

export const RANKS_SHOWN = 100;

/** The setting that starts the window at a rank, or as near as it fits. @param {number} rank @param {{pirates: number}} crew */
export function windowAt(rank, { pirates }) {
  const from = Math.min(rank, pirates - RANKS_SHOWN + 1);
  return { "ranks.from": from > 1 ? String(from) : "" };
}

/** @param {import("./split.js").Apply} apply */
export function rankPager(apply) {
  const place = html("span", { role: "status" });
  /** @type {import("./types.js").Split} */
  let split;
  /** Where each button starts the window, if there is such a place. @type {Record<string, () => number | undefined>} */
  const starts = {
    Previous: () => split.ranks.from - RANKS_SHOWN,
    Next: () => split.ranks.from + RANKS_SHOWN,
    Proposer: () => split.proposer,
    "First paid": () => split.paid?.from,
    "Last paid": () => (split.paid ? split.paid.to - RANKS_SHOWN + 1 : undefined),
    "Most junior": () => split.pirates,
  };
  const jumps = Object.entries(starts).map(([label, start]) => ({
    start,
    control: button(label, () => apply(windowAt(start() ?? 1, split))),
  }));
  const element = html(
    "div",
    { class: "pager ranks", hidden: true },
    place,
    jumps.map(({ control }) => control),
  );
  return {
    element,
    /** @param {typeof split} answer */
    show(answer) {
      split = answer;
      element.inert = false;
      element.hidden = split.pirates <= RANKS_SHOWN;
      place.textContent = `Ranks ${whole(split.ranks.from)} to ${whole(split.ranks.to)}`;
      for (const { start, control } of jumps) control.hidden = start() === undefined;
      const [previous, next] = jumps.map(({ control }) => control);
      previous.ariaDisabled = String(split.ranks.from === 1);
      next.ariaDisabled = String(split.ranks.to === split.pirates);
    },
    suspend() {
      // Going inert would take the focus from a button that is in use.
      element.inert = !element.contains(document.activeElement);
    },
  };
}
