// Where the cards come from: Century, pasted cells, or a file. A file stays bytes all the way to
// the service, which works out its encoding.
import { button, fill, html } from "../core/dom.js";
import { linesField, unseenField } from "../core/fields.js";
import { clip, count } from "../core/format.js";

/** @import { Form } from "../core/form.js" */

/** Chat and mail programs cut much longer links short. */
const MOST_IN_LINK = 6000;
/** A text box crawls with more than this, so a longer paste is held as a file. */
const MOST_IN_BOX = 100_000;
const BASE64URL = /^([\w-]{4})*([\w-]{2,3})?$/;

/** @param {ArrayBuffer} bytes */
const toBase64url = (bytes) =>
  btoa(String.fromCharCode(...new Uint8Array(bytes)))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

/** @param {string} text */
const fromBase64url = (text) =>
  Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (byte) =>
    byte.charCodeAt(0),
  );

export class Source {
  /** @type {File | null} */
  file = null;
  /** Whether a link came without its table, which the user has yet to supply. */
  awaited = false;
  #bytes = "";
  #form;
  #current = html("p", { class: "current" });
  #picker = html("input", { type: "file", hidden: true });
  #onNewTable;

  /** @param {Form} form @param {() => void} onNewTable */
  constructor(form, onNewTable) {
    this.#form = form;
    this.#onNewTable = onNewTable;
    const choose = button("Choose a file", () => this.#picker.click());
    const table = linesField("table", "Your own cards", {
      rows: 3,
      placeholder: "Paste cells from a spreadsheet",
      pointers: ["/table", "/deck"],
      extra: html("p", { class: "upload" }, choose, "or drop one here", this.#picker),
    });
    form.add({ ...table, fitsLink: () => !this.#tooLarge() });
    this.#addFileSettings();
    this.element = html("div", { class: "source" }, this.#current, table.element);
    this.element.addEventListener("paste", (event) => this.#pasted(event));
    table.element?.querySelector("textarea")?.addEventListener("input", () => this.#typed());
    this.#picker.addEventListener("change", () => this.#take(this.#picker.files?.[0]));
  }

  /** The pasted cells, unless a file stands in their place. */
  get text() {
    const text = this.#form.get("table");
    return !this.file && text.trim() ? text : "";
  }

  get isCentury() {
    return !this.file && !this.text && !this.awaited;
  }

  /** @param {HTMLElement} area */
  acceptDropsOn(area) {
    const hover = (/** @type {DragEvent} */ event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      this.element.classList.toggle("hovered", event.type === "dragover");
      if (event.type === "drop") this.#take(event.dataTransfer.files[0]);
    };
    area.addEventListener("dragover", hover);
    area.addEventListener("dragleave", hover);
    area.addEventListener("drop", hover);
  }

  /** Says which cards are in use. */
  refresh() {
    const own = this.file
      ? `${clip(this.file.name)}, ${count(this.file.size, "byte")}`
      : "Pasted cells";
    const back = button("Back to Century", () => this.#form.restart({}), { class: "quiet" });
    if (this.isCentury) fill(this.#current, html("b", {}, "Century: Spice Road"), "36 point cards");
    else fill(this.#current, html("b", {}, this.awaited ? "No cards yet" : own), back);
  }

  #tooLarge() {
    return !this.#bytes && (this.file?.size ?? new Blob([this.text]).size) > MOST_IN_LINK;
  }

  /** How a link holds a small file, or says that it holds no table. */
  #addFileSettings() {
    const name = unseenField("file", /^[^/\p{Cc}]{1,255}$/u);
    this.#form.add(name);
    this.#form.add({
      ...unseenField("bytes", BASE64URL),
      read: () => this.#bytes,
      write: (text) => {
        this.#bytes = text;
        this.file = text ? new File([fromBase64url(text)], name.read() || "cards.csv") : null;
      },
    });
    this.#form.add({
      ...unseenField("omitted", /^true$/),
      read: () => (this.awaited || this.#tooLarge() ? "true" : ""),
      hold: () => (this.#bytes ? null : this.file),
      write: (text, file) => {
        this.file = file ?? this.file;
        this.awaited = text === "true" && !this.file && !this.text;
      },
    });
  }

  /** @param {ClipboardEvent} event */
  #pasted(event) {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const box = event.target;
    if (text.length > MOST_IN_BOX) {
      event.preventDefault();
      this.#take(new File([text], "pasted.tsv"));
    } else if (box instanceof HTMLTextAreaElement) {
      const replacesAll = box.selectionEnd - box.selectionStart === box.value.length;
      if (replacesAll && !this.awaited) this.#onNewTable();
    }
  }

  #typed() {
    if (this.file || !(this.text || this.awaited)) this.#onNewTable();
    this.#form.set({ file: "", bytes: "", omitted: "" });
  }

  /** @param {File | undefined} file */
  async #take(file) {
    if (!file) return;
    this.#picker.value = ""; // so that the same file can be chosen again once it is mended
    const small = file.size <= MOST_IN_LINK;
    // What cannot be read, such as a folder, is taken as empty, which the service refuses.
    const bytes = small ? await file.arrayBuffer().catch(() => new ArrayBuffer(0)) : null;
    if (!this.awaited && file.name !== this.#form.get("file")) this.#onNewTable();
    this.#form.set({
      table: "",
      omitted: "",
      file: file.name,
      bytes: bytes ? toBase64url(bytes) : "",
    });
    this.file ??= bytes ? new File([bytes], file.name) : file;
    this.#form.settle();
  }
}
