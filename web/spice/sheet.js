// The user's sheet back. The service writes the CSV, and its rows are then put in the order of the
// table on the screen.
import { Problem, rendered } from "../core/api.js";
import { download } from "../core/copy.js";
import { button, fill, html } from "../core/dom.js";
import { note } from "../core/layout.js";
import { Panel } from "../core/panel.js";
import { cardsView } from "./cards.js";
import { ifAffordable, panelOptions } from "./extras.js";
import { withOptions } from "./requests.js";

/** @import { Request, View } from "../core/api.js" */
/** @import { Listing } from "./types.js" */
/** @typedef {ReturnType<typeof cardsView>} Shown */

/** A line end within quotes is part of a cell. @param {string} csv */
function recordsOf(csv) {
  /** @type {string[]} */
  const records = [];
  let isOpen = false;
  for (const line of csv.replace(/\r\n$/, "").split("\r\n")) {
    records.push(isOpen ? `${records.pop()}\r\n${line}` : line);
    if (line.split('"').length % 2 === 0) isOpen = !isOpen;
  }
  return records;
}

/** @param {string} csv a row for each card @param {Shown} shown */
function arranged(csv, { cards, order }) {
  const [header, ...rows] = recordsOf(csv);
  const hasLines = "line" in cards[0];
  // Under this name the service knows the column for no resource, if the sheet comes back.
  const records = [
    hasLines ? `${header},line number` : header,
    ...order().map((index) => (hasLines ? `${rows[index]},${cards[index].line}` : rows[index])),
  ];
  // The byte-order mark, which reading took off, tells Excel that this is UTF-8.
  return new Blob([`\ufeff${records.join("\r\n")}\r\n`], { type: "text/csv" });
}

/** @param {import("../core/form.js").Form} form */
export function sheetPanel(form) {
  /** @type {Request | null} */
  let asked = null;
  /** @type {Shown | null} */
  let shown = null;
  /** @type {Promise<Shown | null>} */
  let listed = Promise.resolve(null);
  const progress = html("span", { role: "status" });

  /** @param {Request} request @param {View} view */
  async function fetchView(request, view) {
    const table = listed;
    const full = withOptions(request, { repairs: true });
    const { result, refusals } = await ifAffordable(["repairs"], full, (it) => rendered(it, view));
    fill(progress, refusals.repairs && "This deck is too large to repair every card.");
    const order = view.format === "csv" && (await table);
    return order ? arranged(await result.text(), order) : result;
  }

  async function save() {
    if (!asked) return;
    const stem = asked.file?.name.replace(/\.\w+$/, "") ?? "cards";
    fill(progress, "Fetching…");
    try {
      download(`${stem}-priced.csv`, await fetchView(asked, { format: "csv", part: "cards" }));
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      fill(progress, problem.reason);
    }
  }

  const saver = button("Download the sheet", save, { class: "primary" });
  const controls = html("div", { class: "sheet-back" }, [
    note("All your columns, with worth, surplus and repair, sorted as below."),
    html("p", { class: "actions" }, saver, progress),
  ]);
  const render = (/** @type {Listing} */ fit) => {
    shown = cardsView(fit);
    return shown.element;
  };
  const options = { ...panelOptions([]), parts: { cards: "CSV" }, fetchView };
  const panel = new Panel(form, "Your sheet back", render, controls, options);
  return {
    element: panel.element,
    /** @param {Request} request */
    ask(request) {
      asked = request;
      saver.disabled = false;
      fill(progress);
      listed = panel.ask(() => request).then((fit) => fit && shown);
    },
    suspend() {
      saver.disabled = true;
      panel.suspend();
    },
    say: (/** @type {null} */ content) => panel.say(content),
  };
}
