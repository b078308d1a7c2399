// Moves the window of ranks along a crew that is too large to show whole.
import { button, html } from "../core/dom.js";
import { whole } from "../core/format.js";

export const RANKS_SHOWN = 100;

/** @param {(rank: number) => void} showFrom */
export function rankPager(showFrom) {
  const place = html("span");
  let [from, proposer, last] = [1, 1, 1];
  const go = (/** @type {number} */ rank) => {
    from = Math.max(1, Math.min(rank, last));
    showFrom(from);
  };
  const element = html("div", { class: "pager", hidden: true }, place, [
    button("Previous", () => go(from - RANKS_SHOWN)),
    button("Next", () => go(from + RANKS_SHOWN)),
    button("Proposer", () => go(proposer)),
    button("Most junior", () => go(last)),
  ]);
  return {
    element,
    /** @param {import("./types.js").Split} split */
    show(split) {
      [from, proposer, last] = [split.ranks.from, split.proposer, split.pirates - RANKS_SHOWN + 1];
      element.hidden = split.pirates <= RANKS_SHOWN;
      place.textContent = `Ranks ${whole(from)} to ${whole(split.ranks.to)}`;
    },
  };
}
