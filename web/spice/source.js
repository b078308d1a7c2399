// Where the cards come from: Century, pasted cells, or a file. A file stays bytes all the way to
// the service, which works out its format and its encoding.
import { button, fill, html } from "../core/dom.js";
import { unseenField } from "../core/fields.js";
import { clip, count } from "../core/format.js";
import { pasteBox } from "./box.js";

/** @import { Child } from "../core/dom.js" */
/** @import { Form } from "../core/form.js" */
/** @typedef {"edited" | "replaced" | "supplied" | "resheeted"} Change */

/** The settings that say which cards there are. */
export const SOURCE_SETTINGS = ["table", "file", "bytes", "omitted"];
/** Chat and mail programs cut much longer links short. */
const MOST_IN_LINK = 6000;
/** A text box crawls with more than this, so a longer paste is held as a file. */
const MOST_IN_BOX = 100_000;
/** A larger file, such as a film dropped by mistake, is left on the disk for the service to refuse. */
const MOST_IN_MEMORY = 2 ** 28;
const BASE64URL = /^([\w-]{4})*([\w-]{2,3})?$/;
const OPENS_AS_JSON = /^\s*(\[\s*)?\{\s*"/;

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

/** @param {HTMLTextAreaElement} box */
const isAllSelected = (box) => box.selectionEnd - box.selectionStart === box.value.length;

export class Source {
  /** @type {File | null} */
  file = null;
  /** Whether a link came without its table, which the user has yet to supply. */
  awaited = false;
  /** What the user did to the cards, until the settings have been suited to it. @type {Change | null} */
  change = null;
  #bytes = "";
  #form;
  #current = html("p", { class: "current" });
  #remark = html("div", { class: "remark", role: "status" });
  /** @type {unknown} the cards that the remark is about */
  #remarked;
  #picker = html("input", { type: "file", hidden: true });

  /** @param {Form} form */
  constructor(form) {
    this.#form = form;
    const { box, field } = pasteBox();
    const write = (/** @type {string} */ text) => {
      field.write(text);
      this.change = null;
    };
    form.add({ ...field, write, fitsLink: () => this.file !== null || !this.#tooLarge() });
    this.#addFileSettings();
    const choose = button("Choose a file", () => this.#picker.click());
    this.element = html("section", { class: "source", "aria-label": "The cards", tabindex: -1 }, [
      this.#current,
      field.element,
      html("p", { class: "upload" }, choose, "or drop a workbook, CSV or JSON", this.#picker),
      this.#remark,
    ]);
    let replacesAll = false;
    box.addEventListener("beforeinput", () => {
      replacesAll = isAllSelected(box);
    });
    box.addEventListener("input", () => this.#typed(replacesAll));
    box.addEventListener("paste", (event) => this.#pasted(event, isAllSelected(box)));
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

  /** Equal for the same cards. */
  get identity() {
    return this.#bytes || this.file || this.text;
  }

  /**
   * Anywhere in the window, or the browser would leave the page to show the file.
   * @param {() => void} comeForward
   */
  acceptDrops(comeForward) {
    const hover = (/** @type {DragEvent} */ event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      this.element.classList.toggle("hovered", event.type === "dragover");
      if (event.type !== "drop") return;
      if (!this.element.isConnected) comeForward();
      this.#take(event.dataTransfer.files[0]);
    };
    addEventListener("dragover", hover);
    addEventListener("dragleave", hover);
    addEventListener("drop", hover);
  }

  /** Says which cards are in use. */
  refresh() {
    if (this.#remarked !== this.identity) this.remark(null);
    if (this.isCentury)
      return fill(this.#current, html("b", {}, "Century: Spice Road"), "Its 36 point cards");
    const name = this.file ? clip(this.file.name) : "Pasted cells";
    const details = [
      this.file && `${count(this.file.size, "byte")}, as dropped. `,
      this.#tooLarge() && "Too large to travel in a link. ",
    ];
    const back = button("Back to Century", () => this.#form.restart({}), { class: "quiet" });
    fill(this.#current, html("b", {}, this.awaited ? "No cards yet" : name), [
      html("span", {}, details, back),
    ]);
  }

  /** Stands until the cards change. @param {Child} words */
  remark(words) {
    this.#remarked = this.identity;
    fill(this.#remark, words);
  }

  #tooLarge() {
    return this.file ? !this.#bytes : new Blob([this.text]).size > MOST_IN_LINK;
  }

  /** How a link holds a small file, or says that it holds no table. */
  #addFileSettings() {
    const name = unseenField("file", /^[^/\p{Cc}]{1,255}$/u);
    this.#form.add(name);
    this.#form.add({
      ...unseenField("bytes", BASE64URL),
      get label() {
        return clip(name.read());
      },
      fitsLink: () => !this.file || !this.#tooLarge(),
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

  /** @param {ClipboardEvent} event @param {boolean} replacesAll */
  #pasted(event, replacesAll) {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const isJson = replacesAll && OPENS_AS_JSON.test(text);
    if (!isJson && text.length <= MOST_IN_BOX) return;
    event.preventDefault();
    this.#take(new File([text], isJson ? "pasted.json" : "pasted.tsv"));
  }

  /** @param {boolean} replacesAll */
  #typed(replacesAll) {
    if (this.awaited) this.change = "supplied";
    else if (replacesAll || this.file || !this.text) this.change = "replaced";
    else this.change ??= "edited";
    this.#form.set({ file: "", bytes: "", omitted: "" });
  }

  /** @param {File | undefined} given */
  async #take(given) {
    if (!given) return;
    this.#picker.value = ""; // so that the same file can be chosen again once it is mended
    // A browser refuses to send a file that was saved again since, so its bytes are copied.
    let bytes = null;
    try {
      if (given.size <= MOST_IN_MEMORY) bytes = await given.arrayBuffer();
    } catch {
      return this.remark(`“${clip(given.name)}” cannot be read. Is it a folder, or still open?`);
    }
    this.#form.flush();
    const change = this.awaited ? "supplied" : "replaced";
    const { texts, held } = this.#form.question();
    for (const name of SOURCE_SETTINGS) texts.delete(name);
    texts.set("file", given.name);
    held.clear();
    if (bytes?.byteLength && bytes.byteLength <= MOST_IN_LINK)
      texts.set("bytes", toBase64url(bytes));
    else held.set("omitted", bytes ? new File([bytes], given.name) : given);
    this.#form.restore({ texts, held });
    this.change = change;
    this.#form.settle();
    this.element.scrollIntoView({ block: "nearest" });
  }
}
