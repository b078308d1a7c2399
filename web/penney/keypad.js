// Buttons that spell a pattern. The first click replaces a pattern that the user did not write.
import { button, fill, html } from "../core/dom.js";
import { kindOf, symbolsOf } from "./question.js";
import { token, wildToken } from "./symbols.js";

const MOST_KEYS = 24;

/** @param {import("../core/form.js").Form} form */
export function keypad(form) {
  const element = html("div", { class: "keypad" });
  let shownKeys = "";
  let written = "";

  /** @param {string} pattern */
  const spell = (pattern) => form.set({ pattern });

  /** @param {string} symbol @param {HTMLElement} face @param {string} name */
  function key(symbol, face, name) {
    const add = () => spell((form.get("pattern") === written ? written : "") + symbol);
    return button(face, add, { class: "key", "aria-label": name, title: name });
  }

  return {
    element,
    /** Notes that the pattern is the user's own, which clicks add to. */
    claim() {
      written = form.get("pattern");
    },
    refresh() {
      const [kind, symbols] = [kindOf(form), symbolsOf(form)];
      if (form.get("pattern") !== written) written = "";
      if (shownKeys === kind + symbols.join("")) return; // refilling would take the focus away
      shownKeys = kind + symbols.join("");
      fill(element, [
        symbols.slice(0, MOST_KEYS).map((one) => key(one, token(kind, one), `Add ${one}`)),
        !symbols.includes("?") && key("?", wildToken("?"), "Add any symbol"),
        html("span", {}, [
          button("Undo", () => spell([...form.get("pattern")].slice(0, -1).join(""))),
          button("Clear", () => spell("")),
        ]),
      ]);
    },
  };
}
