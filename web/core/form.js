// A puzzle's settings. Each is a named text, which is what a link stores.
import { unfold } from "./fields.js";
import { settingsFor } from "./fixes.js";
import { clip } from "./format.js";
import { BrokenLink } from "./link.js";
import { Notices } from "./notices.js";
import { ambiguity, meaning } from "./parse.js";

/** @import { Field } from "./fields.js" */
/** @import { Adapter, Settings } from "./fixes.js" */
/**
 * A whole question: with the texts that a link has no room for, and what is no text at all.
 * @typedef {{texts: Map<string, string>, held: Map<string, unknown>}} Question
 */

/** A pause in typing this long sends the request. It keeps a typist under a proxy's rate limit. */
const PAUSE_MS = 300;
/** After a pause this long, more typing is another step of the history. */
const STEP_MS = 2500;

/** @param {Question} one @param {Question} other */
export const sameQuestion = (one, other) =>
  sameEntries(one.texts, other.texts) && sameEntries(one.held, other.held);

/** @param {Map<string, unknown>} one @param {Map<string, unknown>} other */
const sameEntries = (one, other) =>
  one.size === other.size && [...one].every(([name, value]) => other.get(name) === value);

export class Form {
  /** @type {Map<string, Field>} */
  #fields = new Map();
  /** @type {Map<string, Adapter>} */
  #adapters = new Map();
  #timer = 0;
  /** The latest keystroke, and whether its run of typing has a step of the history yet. */
  #typing = { name: "", time: 0, hasStep: false };
  notices = new Notices(this);
  /** Called at once when the user edits a setting. @type {(name: string) => void} */
  onEdit = () => {};
  /** Called when the edits have paused. @type {(sameStep: boolean) => void} */
  onSettle = () => {};
  /** Called when `restart` sets a question aside. @type {(question: Question) => void} */
  onRestart = () => {};

  /** Returns the field's element. @param {Field} field */
  add(field) {
    this.#fields.set(field.name, field);
    field.write(field.initial);
    field.element?.addEventListener("beforeinput", (event) => this.#typed(field.name, event));
    field.element?.addEventListener("input", () => {
      if (this.#typing.name !== field.name) this.#endTyping();
      this.#edited(field.name);
    });
    field.element?.addEventListener("focusout", () => this.#endTyping());
    return field.element;
  }

  /** Says how a fix to this part of a request changes the form. @param {string} name @param {Adapter} adapter */
  adapt(name, adapter) {
    this.#adapters.set(name, adapter);
  }

  /** @param {string} name */
  get(name) {
    return this.#field(name).read();
  }

  /** Changes settings as though the user had. @param {Settings} settings */
  set(settings) {
    for (const [name, text] of Object.entries(settings)) {
      this.#field(name).write(text);
      this.#edited(name);
    }
  }

  /** Changes just these settings, at once, as one step of the history. @param {Settings} settings */
  apply(settings) {
    this.flush();
    this.#endTyping();
    for (const [name, text] of Object.entries(settings)) {
      this.#field(name).write(text);
      this.#showChange(this.#field(name));
    }
    this.settle();
  }

  /** Applies settings over the classic case. @param {Settings} settings */
  restart(settings) {
    this.flush();
    const before = this.question();
    this.load(new Map(Object.entries(settings)));
    this.onRestart(before);
    this.settle();
  }

  settle() {
    this.cancel();
    this.notices.remark([]);
    const { name, hasStep } = this.#typing;
    this.#typing.hasStep = name !== "";
    this.onSettle(hasStep);
  }

  /** Settles any edit that is still waiting for its pause. */
  flush() {
    if (this.#timer) this.settle();
  }

  /** Stops waiting for a pause. */
  cancel() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  /** The settings that a link holds. @returns {[string, string][]} */
  save() {
    return [...this.question().texts].filter(([name]) => this.#field(name).fitsLink?.() ?? true);
  }

  /** The fields that a link has no room for. */
  leftOut() {
    return [...this.#fields.values()].filter((field) => field.fitsLink?.() === false);
  }

  /** The fields in this part of the page that differ from the classic case. @param {Element} part */
  changedIn(part) {
    return [...this.#fields.values()].filter(
      ({ element, read, initial }) =>
        element && part.contains(element) && !element.closest("[hidden]") && read() !== initial,
    );
  }

  /** All that differs from the classic case. @returns {Question} */
  question() {
    const [texts, held] = [new Map(), new Map()];
    for (const field of this.#fields.values()) {
      if (field.read() !== field.initial) texts.set(field.name, field.read());
      if (field.hold?.()) held.set(field.name, field.hold());
    }
    return { texts, held };
  }

  /** @param {Question} question */
  restore({ texts, held }) {
    this.cancel();
    this.notices.remark([]);
    this.#endTyping();
    for (const field of this.#fields.values()) {
      field.write(texts.get(field.name) ?? field.initial, held.get(field.name));
      this.#showChange(field);
    }
  }

  /** Opens a link's settings. @param {Map<string, string>} texts */
  load(texts) {
    for (const [name, text] of texts) {
      const field = this.#fields.get(name);
      if (!field) throw new BrokenLink(`this puzzle has no setting “${clip(name)}”`);
      if (field.accepts?.(text) === false)
        throw new BrokenLink(`“${name}” cannot be “${clip(text)}”`);
    }
    this.restore({ texts, held: new Map() });
    this.notices.remark([...texts.keys()].flatMap((name) => this.#readAsLinked(this.#field(name))));
  }

  /** Only a typist is asked: in a link, 1.000 has always been 1. @param {Field} field */
  #readAsLinked({ name, holdsNumbers, read, write, pointers: [pointer] }) {
    const doubt = holdsNumbers && ambiguity(read());
    if (!doubt) return [];
    write(doubt.decimal.text);
    const reason = `The link’s “${doubt.typed}” was read as ${doubt.decimal.number}.`;
    return [{ reason, pointer, fixes: [meaning(name, doubt.thousands)] }];
  }

  /** The field on the page that answers for a pointer most closely. @param {string} pointer */
  fieldAt(pointer) {
    const reach = (/** @type {Field} */ field) =>
      Math.max(0, ...field.pointers.map((own) => (within(pointer, own) ? own.length : 0)));
    return [...this.#fields.values()]
      .filter((field) => reach(field) > 0 && field.element?.closest("[hidden]") === null)
      .sort((one, other) => reach(other) - reach(one))
      .at(0);
  }

  /**
   * What a fix would change here: null if the form cannot say it, or says it already.
   * @param {import("./api.js").Fix} fix @param {object} request the fields that it is a patch on
   */
  settingsFor(fix, request) {
    const settings =
      "set" in fix ? settingsFor(fix.set, request, this.#fields, this.#adapters) : fix.settings;
    const changes = Object.entries(settings ?? {}).some(([name, text]) => this.get(name) !== text);
    return changes ? settings : null;
  }

  /** @param {string} name */
  #field(name) {
    const field = this.#fields.get(name);
    if (!field) throw new Error(`no field ${name}`);
    return field;
  }

  /**
   * Opens the fold of a setting that a link, an example or a fix has changed, but only beside the
   * answer. Above it, the fold would push the answer off the screen.
   * @param {Field} field
   */
  #showChange({ element, read, initial }) {
    const isBeside = element?.closest(".settings") && matchMedia("(width > 54rem)").matches;
    if (isBeside && read() !== initial) unfold(element);
  }

  /** Typing over a selection, or pasting, starts a new step. @param {string} name @param {InputEvent} event */
  #typed(name, { target, inputType }) {
    const { selectionStart, selectionEnd } = /** @type {HTMLInputElement} */ (target);
    const replaces = selectionStart !== selectionEnd || inputType.startsWith("insertFrom");
    if (replaces || name !== this.#typing.name || Date.now() - this.#typing.time > STEP_MS)
      this.#endTyping();
    Object.assign(this.#typing, { name, time: Date.now() });
  }

  #endTyping() {
    this.#typing = { name: "", time: 0, hasStep: false };
  }

  /** @param {string} name */
  #edited(name) {
    this.onEdit(name);
    this.cancel();
    this.#timer = setTimeout(() => this.settle(), PAUSE_MS);
  }
}

/** @param {string} pointer @param {string} parent */
const within = (pointer, parent) => `${pointer}/`.startsWith(`${parent}/`);
