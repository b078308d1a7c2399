// A panel's Copy menu. The service renders the Markdown and the CSV.
import { Problem, rendered } from "./api.js";
import { clipboard } from "./copy.js";
import { curlCommand } from "./curl.js";
import { button, fill, html } from "./dom.js";
import { clip, series } from "./format.js";
import { asLink } from "./query.js";

/** @import { Request, View } from "./api.js" */

/**
 * @typedef {object} ExportOptions
 * @property {Record<string, string>} [parts] a label for each CSV table, by the API's name for it
 * @property {(request: Request) => Request} [exported] adjusts the request, as for a table's sort
 * @property {typeof rendered} [fetchView] gets the Markdown or the CSV
 */

/** @param {import("./form.js").Form} form @param {ExportOptions} options */
export function exportMenu(form, options) {
  const { parts = { "": "CSV" }, exported = (request) => request, fetchView = rendered } = options;
  /** @type {Request | null} */
  let current = null;
  const trigger = button("Copy", () => open(choices.hidden), { class: "quiet opener" });
  const board = clipboard(trigger);

  /** @param {Request} request */
  function copyLink(request) {
    const { link, omitted } = asLink(request);
    const missing = omitted.map((name) => `“${form.fieldAt(`/${name}`)?.label ?? name}”`);
    if (request.file) missing.unshift(`the file “${clip(request.file.name)}”`);
    const caveat = `This link leaves out ${series(missing)}, which it has no room for, so it does not
      give this answer. The curl command does.`;
    return board.copy(new URL(link, document.baseURI).href, missing.length > 0 ? { caveat } : {});
  }

  /** @param {Request} request @param {View} view */
  async function copyView(request, view) {
    const asked = current;
    fill(board.element, html("p", {}, "Fetching…"));
    try {
      const content = await fetchView(request, view);
      const text = await content.text();
      const stem = view.part ?? request.path.replace("/", "-");
      const name = `${stem}.${view.format === "csv" ? "csv" : "md"}`;
      if (asked === current) await board.copy(text, { file: new File([content], name) });
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (asked === current) fill(board.element, html("p", { class: "refusal" }, error.reason));
    }
  }

  /** @param {string} label @param {(request: Request) => unknown} copy */
  const choice = (label, copy) => button(label, () => current && copy(exported(current)));
  const choices = html(
    "div",
    { class: "actions exports", role: "group", "aria-label": "Copy as" },
    [
      choice("Markdown", (request) => copyView(request, { format: "markdown" })),
      Object.entries(parts).map(([part, label]) =>
        choice(label, (request) => copyView(request, { format: "csv", part: part || undefined })),
      ),
      choice("Link to the API", copyLink),
      choice("curl command", (request) => board.copy(curlCommand(request, document.baseURI))),
    ],
  );

  /** @param {boolean} wanted */
  function open(wanted) {
    choices.hidden = !wanted;
    trigger.ariaExpanded = String(wanted);
    board.hide();
  }

  return {
    trigger,
    element: [choices, board.element],
    /** @param {Request | null} request */
    offer(request) {
      current = request;
      trigger.hidden = !request;
      open(false);
    },
  };
}
