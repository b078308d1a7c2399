// The choices that the service made in reading a table.
import { clip, count, series, whole } from "../core/format.js";
import { facts, note } from "../core/layout.js";

/** @param {import("./types.js").Preview} preview */
export function readingView({ read }) {
  const choices = [
    read.encoding && `${read.encoding} text`,
    read.separator && `${read.separator.replace(/s?$/, "s")} between cells`,
    read.header_line ? `the header on line ${whole(read.header_line)}` : "no header",
    read.decimal === "comma" && "decimal commas",
  ].filter((choice) => typeof choice === "string");
  const having = (/** @type {string} */ role) =>
    series(
      read.columns.filter((_, index) => read.roles[index] === role).map((name) => clip(name, 24)),
    ) || undefined;
  return [
    facts({
      Points: having("points") ?? "not chosen yet",
      Cost: having("cost"),
      Resources: having("resource"),
    }),
    note(`Read as ${count(read.columns.length, "column")}, with ${series(choices)}.`),
  ];
}
