// Copies a text, and shows it: plain HTTP gives a page no clipboard.
import { button, fill, html } from "./dom.js";
import { cautions } from "./layout.js";

/** A text box crawls with more than this. */
const MOST_SHOWN = 100_000;

/** @param {string} name @param {Blob} content */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A place for what was copied. @param {HTMLElement} trigger has the focus once that is hidden */
export function clipboard(trigger) {
  const element = html("div", { class: "copied", role: "status" });
  const hide = () => fill(element);
  const close = () => {
    hide();
    trigger.focus();
  };

  /** @param {string} text @param {{caveat?: string, file?: File}} [extras] */
  async function copy(text, { caveat, file } = {}) {
    const fits = text.length <= MOST_SHOWN || !file;
    const box = html("textarea", { readonly: true, rows: 2, "aria-label": "Text to copy" });
    box.value = fits ? text : "";
    let message = "Copied.";
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      message = fits ? "Selected: copy it with the keyboard." : "This is too long to show.";
    }
    fill(element, cautions(caveat ? [caveat] : []), fits && box, [
      html("p", { class: "actions" }, message, [
        file && button("Save as a file", () => download(file.name, file), { class: "quiet" }),
        button("Hide", close, { class: "quiet" }),
      ]),
    ]);
    box.focus();
    box.select();
  }

  return { element, copy, hide };
}
