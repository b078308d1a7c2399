// How the table was read: its sheets, its columns' roles, and the choices that the service made.
import { Problem, send } from "../core/api.js";
import { clip, count, series, whole } from "../core/format.js";
import { note } from "../core/layout.js";
import { Panel } from "../core/panel.js";
import { spiceRequest } from "./requests.js";
import { RoleEditor, roleGuide } from "./roles.js";
import { tableSettings } from "./settings.js";
import { ticksField } from "./ticks.js";

/** @import { Preview } from "./types.js" */

const FORMATS = { text: "text", json: "JSON", xlsx: "an Excel workbook", ods: "an ODS workbook" };

/**
 * A file is no field of its request, so its faults come with no pointer. This gives them one.
 * @param {typeof send} ask @param {() => string} pointer @returns {typeof send}
 */
const pointing = (ask, pointer) => (request, signal) =>
  ask(request, signal).catch((problem) => {
    if (problem instanceof Problem) problem.pointer ||= pointer();
    throw problem;
  });

/** @param {Preview} preview */
function readingView({ read }) {
  const choices = [
    count(read.columns.length, "column"),
    read.separator && `${read.separator.replace(/s?$/, "s")} between cells`,
    read.header_line && `the header on line ${whole(read.header_line)}`,
    !read.header_line && read.format !== "json" && "no header",
    read.decimal === "comma" && "decimal commas",
  ].filter((choice) => typeof choice === "string");
  const quoted = (/** @type {string[]} */ names) => series(names.map((name) => `“${clip(name)}”`));
  const costs = [read.cost ?? [], read.parts, read.resources].flat();
  const format =
    read.format === "text" && read.encoding ? `${read.encoding} text` : FORMATS[read.format];
  return note(
    read.points && `The points are in ${quoted([read.points])}. `,
    costs.length > 0 && `The costs are in ${quoted(costs)}. `,
    `Read as ${format}, with ${series(choices)}.`,
  );
}

/** @param {import("../core/form.js").Form} form @param {import("./source.js").Source} source */
export function readingPanel(form, source) {
  const sheets = ticksField("sheet", "Sheets", "Tick several to read them as one list.");
  sheets.element.addEventListener("input", () => {
    source.change = "resheeted";
  });
  const roles = new RoleEditor(form);
  const controls = [form.add(sheets), roles.element];
  const render = (/** @type {Preview} */ preview) => {
    const { read } = preview;
    sheets.offer(read.sheets.length > 1 ? read.sheets : [], read.sheet);
    return readingView(preview);
  };
  const panel = new Panel(form, "How the table was read", render, controls, {
    send: pointing(send, () => "/table"),
  });
  panel.element.append(roleGuide(), tableSettings(form));
  panel.element.classList.add("reading");
  /** @type {Preview | null} */
  let latest = null;
  const warnsOf = (/** @type {string} */ code) =>
    latest?.warnings.some((warning) => warning.code === code) ?? false;
  return {
    panel,
    warnsOf,
    /**
     * A search for rules may find a use for a column that the preview warned was ignored.
     * @param {import("./types.js").Fit} fit @param {import("../core/api.js").Request} request
     */
    learn(fit, request) {
      roles.learn(fit);
      panel.warn(
        fit.warnings.filter(({ code }) => code && warnsOf(code)),
        request,
      );
    },
    /** Puts a fit's refusal of the table beside its columns. @param {typeof send} ask */
    claiming: (ask) => pointing(ask, () => (warnsOf("unsettled") ? "/columns" : "")),
    async ask() {
      const preview = await panel.ask(() => spiceRequest(form, source, { preview: true }));
      roles.show(preview);
      latest = preview ?? latest;
      return preview;
    },
    clear() {
      latest = null;
      panel.say(null);
      roles.clear();
      if (source.change !== "resheeted") sheets.offer([]);
    },
  };
}
