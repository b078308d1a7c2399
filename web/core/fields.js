// The kinds of form field. Each has a label, perhaps a hint, and a place for notices.
import { html, newId } from "./dom.js";

/**
 * @typedef {object} Field
 * @property {string} name as in links. "rules.quorum" answers for the pointer /rules/quorum.
 * @property {string} label
 * @property {string} initial
 * @property {string[]} pointers
 * @property {HTMLElement} [element]
 * @property {() => string} read
 * @property {(text: string, held?: any) => void} write `held` is what `hold` gave with that text
 * @property {() => unknown} [hold] what the history must keep besides the text, such as a file
 * @property {string} [separator] between the items of a list
 * @property {HTMLElement} [notices]
 * @property {(isInvalid: boolean) => void} [markInvalid]
 * @property {(options?: FocusOptions) => void} focus
 * @property {(text: string) => boolean} [accepts] whether a link may give this text
 * @property {() => boolean} [fitsLink]
 * @property {boolean} [holdsNumbers] so that "1.000" has two readings
 */

/**
 * @typedef {object} Options
 * @property {string} [initial]
 * @property {string} [hint]
 * @property {string} [placeholder]
 * @property {string[]} [pointers] where they differ from the name
 * @property {import("./dom.js").Child} [extra] stands under the control
 */

/** Opens every fold around an element. @param {Element | null | undefined} element */
export function unfold(element) {
  const fold = element?.closest("details");
  if (!fold) return;
  fold.open = true;
  unfold(fold.parentElement);
}

/**
 * What all kinds share.
 * @param {string} name @param {string} label @param {HTMLElement} control
 * @param {import("./dom.js").Child} content @param {Options} options
 */
export function frame(name, label, control, content, { initial = "", hint, pointers, extra }) {
  const notices = html("div", { class: "notices", id: newId(), role: "alert" });
  const help = hint ? html("p", { class: "hint", id: newId() }, hint) : null;
  control.setAttribute("aria-describedby", help ? `${notices.id} ${help.id}` : notices.id);
  return {
    name,
    label,
    initial,
    pointers: pointers ?? [`/${name.replaceAll(".", "/")}`],
    element: html("div", { class: "field" }, content, notices, extra, help),
    notices,
    focus: (/** @type {FocusOptions=} */ options) =>
      (control.querySelector("input") ?? control).focus(options),
    markInvalid(/** @type {boolean} */ isInvalid) {
      control.ariaInvalid = isInvalid ? "true" : null;
    },
  };
}

/**
 * @param {string} name @param {string} label @param {Options} options
 * @param {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} control
 * @returns {Field}
 */
function labelled(name, label, control, options) {
  control.id = newId();
  return {
    ...frame(name, label, control, [html("label", { for: control.id }, label), control], options),
    read: () => control.value,
    write(text) {
      control.value = text;
    },
  };
}

const VERBATIM = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };

/** @param {string} name @param {string} label @param {Options} [options] */
export function textField(name, label, options = {}) {
  const input = html("input", { type: "text", placeholder: options.placeholder, ...VERBATIM });
  return labelled(name, label, input, options);
}

/** @type {typeof textField} */
export const numberField = (...field) => ({ ...textField(...field), holdsNumbers: true });

/** @param {string} name @param {string} label @param {Options & {rows?: number}} [options] */
export function linesField(name, label, options = {}) {
  const { placeholder, rows = 2 } = options;
  const box = html("textarea", { rows, placeholder, ...VERBATIM });
  return { ...labelled(name, label, box, options), separator: "\n" };
}

/**
 * The first choice is the initial one.
 * @param {string} name @param {string} label @param {Record<string, string>} choices
 * @param {Options} [options] @returns {Field}
 */
export function menuField(name, label, choices, options = {}) {
  const items = Object.entries(choices).map(([value, words]) => html("option", { value }, words));
  return {
    ...labelled(name, label, html("select", {}, items), { initial: items[0].value, ...options }),
    accepts: (text) => Object.hasOwn(choices, text),
  };
}

/**
 * A few choices side by side. The first is the initial one.
 * @param {string} name @param {string} label @param {Record<string, string>} choices
 * @param {Options} [options] @returns {Field}
 */
export function choiceField(name, label, choices, options = {}) {
  const radios = Object.keys(choices).map((value) => html("input", { type: "radio", name, value }));
  const title = html("span", { class: "label", id: newId() }, label);
  const group = html(
    "div",
    { class: "choices", role: "radiogroup", "aria-labelledby": title.id },
    radios.map((radio) => html("label", {}, radio, choices[radio.value])),
  );
  return {
    ...frame(name, label, group, [title, group], { initial: radios[0].value, ...options }),
    read: () => radios.find((radio) => radio.checked)?.value ?? "",
    write(text) {
      for (const radio of radios) radio.checked = radio.value === text;
    },
    accepts: (text) => Object.hasOwn(choices, text),
  };
}

/**
 * Its text is "true" or "false".
 * @param {string} name @param {string} label @param {Options} [options] @returns {Field}
 */
export function switchField(name, label, options = {}) {
  const box = html("input", { type: "checkbox" });
  const content = html("label", { class: "switch" }, box, label);
  return {
    ...frame(name, label, box, content, { initial: "false", ...options }),
    read: () => String(box.checked),
    write(text) {
      box.checked = text === "true";
    },
    accepts: (text) => text === "true" || text === "false",
  };
}

/**
 * A setting with no control of its own.
 * @param {string} name @param {RegExp} shape @returns {Field}
 */
export function unseenField(name, shape) {
  let value = "";
  return {
    name,
    label: name,
    initial: "",
    pointers: [],
    read: () => value,
    write(text) {
      value = text;
    },
    accepts: (text) => text === "" || shape.test(text),
    focus() {},
  };
}
