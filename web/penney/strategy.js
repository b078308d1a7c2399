// The two panels on which pattern to pick: the table, and the opening. Each has its own length.
import { Problem } from "../core/api.js";
import { html } from "../core/dom.js";
import { numberField } from "../core/fields.js";
import { count, exactly, unfolding } from "../core/format.js";
import { facts, fold, note, verdict } from "../core/layout.js";
import { integer, refuseAmbiguous } from "../core/parse.js";
import { cycleView } from "./cycle.js";
import { attempt, extraPanel } from "./extra.js";
import { heatView } from "./heat.js";
import { rulesOf, symbolsOf, variantsOf } from "./question.js";
import { LONGEST_ODDS, oddsInFull } from "./race.js";
import { chance, spelt } from "./words.js";

/** @import { Form } from "../core/form.js" */
/** @import { Opening, Table } from "./types.js" */

/** @param {string} pattern */
const inFull = (pattern) =>
  spelt(pattern) === pattern ? pattern : unfolding(spelt(pattern), pattern);

/** @param {Opening} answer */
function openingView({ opening, reply, reply_wins, reply_odds, draw, all_openings = [] }) {
  const others = all_openings.filter((pattern) => pattern !== opening);
  const isShort = reply_odds !== null && reply_odds.length <= LONGEST_ODDS;
  const isDrawn = draw.exact !== "0";
  return [
    verdict(
      "Open with ",
      html("em", {}, spelt(opening)),
      `: its best reply wins ${chance(reply_wins)} of games`,
      isDrawn && `, and ${chance(draw)} are drawn`,
      !isDrawn && isShort && `, at odds of ${oddsInFull(reply_odds)}`,
      ".",
    ),
    note("Against any other opening, the best reply wins at least as often."),
    facts({
      "The opening in full": spelt(opening) === opening ? undefined : inFull(opening),
      "Its best reply": inFull(reply),
      "The reply’s chance": exactly(reply_wins),
      [isDrawn ? "The reply’s odds, draws aside" : "The reply’s odds"]: reply_odds
        ? oddsInFull(reply_odds)
        : undefined,
    }),
    others.length > 0 &&
      fold(
        count(others.length, "equally good opening"),
        html("p", { class: "chain" }, others.join(", ")),
      ),
  ];
}

/** The longest patterns, up to 3, whose table is still small. @param {Form} form */
function usualLength(form) {
  const symbols = symbolsOf(form).length;
  return [3, 2].find((length) => symbols ** length <= 36) ?? 1;
}

/**
 * A panel with a length of its own.
 * @template Answer
 * @param {Form} form @param {string} title @param {(answer: Answer) => import("../core/dom.js").Child} view
 * @param {{path: string, name: string, label: string, parts?: Record<string, string>}} options
 */
function lengthPanel(form, title, view, { path, name, label, parts }) {
  const field = numberField(name, label);
  field.element?.classList.add("length");
  const caveat = note(
    "This is for the plain game: all watch the same symbols, from the beginning, and a tie is a draw.",
  );
  const panel = extraPanel(form, title, view, {
    ...(parts && { parts }),
    controls: [form.add(field), caveat],
    // The race has been answered under the same rules, so only a typed length can be at fault.
    async send(request, signal) {
      const answer = await attempt(request, signal);
      if (!(answer instanceof Problem) || field.read() === "") return answer;
      const shorter = answer.fixes.flatMap((fix) =>
        "set" in fix && fix.set.length
          ? { title: fix.title, settings: { [name]: `${fix.set.length}` } }
          : [],
      );
      throw new Problem(answer.reason, `/${name}`, shorter);
    },
  });
  return {
    field,
    panel,
    /** @param {string | number} usual the length if none is typed */
    ask(usual) {
      field.element?.querySelector("input")?.setAttribute("placeholder", `${usual}`);
      caveat.hidden = Object.values(variantsOf(form)).every((rule) => rule === undefined);
      const json = { ...rulesOf(form), length: integer(field.read()) ?? usual };
      return panel.ask(() => {
        refuseAmbiguous(form, name);
        return { path, json };
      });
    },
  };
}

/** @param {Form} form */
export function strategyPanels(form) {
  const pick = (/** @type {string} */ pattern) => form.apply({ pattern, against: "", split: "" });
  const tableView = (/** @type {Table} */ table) => [heatView(table, pick), cycleView(table)];
  const table = lengthPanel(form, "Every pattern against every other", tableView, {
    path: "penney/table",
    name: "length",
    label: "Length of the patterns",
    parts: { matrix: "CSV of the table", replies: "CSV of the replies" },
  });
  const opening = lengthPanel(form, "If you must go first", openingView, {
    path: "penney/opening",
    name: "opening",
    label: "Length of the opening",
  });
  /** In a link, `length` alone is that of both. @type {string | number} */
  let openingLength = 0;

  return {
    panels: [table.panel, opening.panel],
    /** @param {string} name of the setting that the user changed */
    edited(name) {
      if (name === "game.kind") for (const { field } of [table, opening]) field.write("");
      if (name === "length" && form.get("opening") === "") opening.field.write(`${openingLength}`);
    },
    refresh() {
      openingLength = integer(form.get("length")) ?? usualLength(form);
    },
    ask: () => Promise.all([opening.ask(openingLength), table.ask(usualLength(form))]),
  };
}
