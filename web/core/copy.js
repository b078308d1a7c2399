// A button that copies a text, and shows it: plain HTTP gives a page no clipboard.
import { button, fill, html } from "./dom.js";

/** @param {string} label @param {() => string} text */
export function copier(label, text) {
  const output = html("div", { class: "copied", role: "status" });
  const hide = () => fill(output);

  async function copy() {
    const box = html("textarea", { readonly: true, rows: 2, "aria-label": "Text to copy" }, text());
    let message = "Copied.";
    try {
      await navigator.clipboard.writeText(box.value);
    } catch {
      message = "Selected: copy it with the keyboard.";
    }
    const close = () => {
      hide();
      trigger.focus();
    };
    fill(output, box, html("p", {}, message, " ", button("Hide", close, { class: "quiet" })));
    box.focus();
    box.select();
  }

  const trigger = button(label, copy, { class: "quiet" });
  return { trigger, output, hide };
}
