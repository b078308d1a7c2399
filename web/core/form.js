// A puzzle's settings. Each is a named text, which is what a link stores.
import { clip } from "./format.js";
import { BrokenLink } from "./link.js";

/** @import { Field } from "./fields.js" */

/** A pause in typing this long sends the request. It keeps a typist under a proxy's rate limit. */
const PAUSE_MS = 300;

export class Form {
  /** @type {Map<string, Field>} */
  #fields = new Map();
  /** @type {Map<object, {field: Field, detail: string}>} by the panel that was refused */
  #problems = new Map();
  #timer = 0;
  /** Called at once when the user edits a setting. @type {(name: string) => void} */
  onEdit = () => {};
  /** Called when the edits have paused. */
  onSettle = () => {};
  /** Puts a refusal in this form's own terms. @type {(detail: string) => string} */
  reword = (detail) => detail;

  /** Returns the field's element. @param {Field} field */
  add(field) {
    this.#fields.set(field.name, field);
    field.write(field.initial);
    field.element?.addEventListener("input", () => this.#edited(field.name));
    return field.element;
  }

  /** @param {string} name */
  get(name) {
    return this.#field(name).read();
  }

  /** Changes settings as though the user had. @param {Record<string, string>} settings */
  set(settings) {
    for (const [name, text] of Object.entries(settings)) {
      this.#field(name).write(text);
      this.#edited(name);
    }
  }

  /** Applies settings over the classic case. @param {Record<string, string>} settings */
  restart(settings) {
    this.load(new Map(Object.entries(settings)));
    this.settle();
  }

  settle() {
    clearTimeout(this.#timer);
    this.onSettle();
  }

  /** The settings that differ from the classic case. @returns {[string, string][]} */
  save() {
    return [...this.#fields.values()]
      .filter((field) => field.read() !== field.initial && (field.fitsLink?.() ?? true))
      .map((field) => [field.name, field.read()]);
  }

  /** @param {Map<string, string>} settings */
  load(settings) {
    for (const [name, text] of settings) {
      const field = this.#fields.get(name);
      if (!field) throw new BrokenLink(`this puzzle has no setting “${clip(name)}”`);
      if (field.accepts?.(text) === false)
        throw new BrokenLink(`“${name}” cannot be “${clip(text)}”`);
    }
    for (const field of this.#fields.values()) {
      field.write(settings.get(field.name) ?? field.initial);
      if (field.read() !== field.initial) unfold(field);
    }
  }

  /**
   * Shows a problem beside the field that its pointer names, if that field is on the page.
   * @param {object} owner @param {import("./api.js").Problem} problem
   */
  showProblem(owner, { pointer, message }) {
    const reach = (/** @type {Field} */ field) =>
      Math.max(0, ...field.pointers.map((own) => (within(pointer, own) ? own.length : 0)));
    const [field] = [...this.#fields.values()]
      .filter((field) => reach(field) > 0 && field.element?.closest("[hidden]") === null)
      .sort((one, other) => reach(other) - reach(one));
    if (!field) return undefined;
    this.#problems.set(owner, { field, detail: message });
    field.complain(message);
    unfold(field);
    return field;
  }

  /** @param {object} owner */
  clearProblem(owner) {
    const field = this.#problems.get(owner)?.field;
    this.#problems.delete(owner);
    const other = [...this.#problems.values()].find((problem) => problem.field === field);
    field?.complain(other?.detail ?? "");
  }

  /** @param {string} name */
  #field(name) {
    const field = this.#fields.get(name);
    if (!field) throw new Error(`no field is named ${name}`);
    return field;
  }

  /** @param {string} name */
  #edited(name) {
    this.onEdit(name);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.settle(), PAUSE_MS);
  }
}

/** @param {string} pointer @param {string} parent */
const within = (pointer, parent) => `${pointer}/`.startsWith(`${parent}/`);

/** @param {Field} field */
function unfold(field) {
  field.element?.closest("details")?.setAttribute("open", "");
}
