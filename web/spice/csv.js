// Writes CSV that is safe to open in a spreadsheet.

/**
 * Where a formula could start: at the front of a cell, or after a separator by which some other
 * locale would split it. Spreadsheets take the full-width signs too.
 */
const FORMULA_START = /(^|[;\t\r\n])(?=[ "]*[=+\-@＝＋－＠])|^(?=[\s\p{Cc}])/gu;

/** @param {string | number | null | undefined} value */
function cell(value) {
  if (typeof value !== "string") return String(value ?? "");
  return `"${value.replace(FORMULA_START, "$1'").replaceAll('"', '""')}"`;
}

/** The byte-order mark tells Excel that this is UTF-8. @param {Parameters<typeof cell>[0][][]} rows */
export const toCsv = (rows) =>
  `\ufeff${rows.map((row) => row.map(cell).join(",")).join("\r\n")}\r\n`;
