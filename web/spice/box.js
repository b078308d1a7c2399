// The box for pasted cells: its columns line up, its lines are numbered as the service counts
// them, and Tab types a tab.
import { fill, html } from "../core/dom.js";
import { linesField } from "../core/fields.js";

const WIDEST_COLUMN = 24;
const LINES_MEASURED = 200;

/** @param {string[]} lines */
function tabSize(lines) {
  const cells = lines.slice(0, LINES_MEASURED).flatMap((line) => line.split("\t").slice(0, -1));
  return Math.min(
    WIDEST_COLUMN,
    cells.reduce((widest, cell) => Math.max(widest, cell.length + 2), 6),
  );
}

/** Tab passes through the box until the user starts work in it. @param {HTMLTextAreaElement} box */
function typeTabs(box) {
  let isEditing = false;
  for (const type of ["input", "pointerup", "blur"])
    box.addEventListener(type, () => {
      isEditing = type !== "blur";
    });
  box.addEventListener("keydown", (event) => {
    if (event.key === "Escape") isEditing = false;
    if (event.key !== "Tab" || event.shiftKey || !isEditing || !box.value.includes("\t")) return;
    event.preventDefault();
    document.execCommand("insertText", false, "\t"); // nothing else keeps the box's own undo
  });
}

export function pasteBox() {
  const field = linesField("table", "Your own cards", {
    rows: 1,
    placeholder: "Paste cells from a spreadsheet",
    pointers: ["/table", "/deck"],
    hint: "Tab starts the next cell. To leave the box, press Esc and then Tab.",
  });
  const element = /** @type {HTMLElement} */ (field.element);
  const box = /** @type {HTMLTextAreaElement} */ (element.querySelector("textarea"));
  const gutter = html("pre", { "aria-hidden": "true" });
  const holder = html("div", { class: "paste-box" }, gutter);
  box.replaceWith(holder);
  holder.append(box);

  const follow = () => gutter.scrollTo(0, box.scrollTop);
  function redraw() {
    const lines = box.value.split("\n");
    fill(gutter, box.value && lines.map((_, index) => index + 1).join("\n"));
    box.style.tabSize = String(tabSize(lines));
    element.classList.toggle("has-tabs", box.value.includes("\t"));
    follow();
  }
  box.addEventListener("input", redraw);
  box.addEventListener("scroll", follow);
  box.addEventListener("click", () => holder.classList.toggle("opened", box.value !== ""));
  typeTabs(box);
  const write = (/** @type {string} */ text) => {
    field.write(text);
    redraw();
  };
  return { box, field: { ...field, write } };
}
