// A titled part of the page that shows the answer to one request: its progress, its notices,
// and its Copy menu. Only the newest request may fill it.
import { Problem, sameRequest, send } from "./api.js";
import { button, fill, html, newId } from "./dom.js";
import { exportMenu } from "./exports.js";
import { unfold } from "./fields.js";

/** @import { Request } from "./api.js" */
/** @import { Child } from "./dom.js" */

/**
 * @typedef {object} PanelOptions
 * @property {() => unknown} [retry] asks again, for a panel that the puzzle's `solve` does not fill
 * @property {typeof send} [send] fetches the answer, where that takes more than one plain request
 * @property {(code: string) => boolean} [owns] which warnings it shows, where answers repeat them
 */

/** Quicker answers arrive without a flicker of progress. */
const SLOW_MS = 350;

/** @template Answer */
export class Panel {
  /** @type {{request: Request, control: AbortController, answer: Promise<Answer | null>} | null} */
  #latest = null;
  #slowTimer = 0;
  #status = html("div", { class: "status", role: "status" });
  #body = html("div", { class: "answer" });
  #notices = html("div", { class: "notices", role: "status" });
  #menu;
  #retry;
  #send;
  #owns;
  #form;
  #render;
  /** Panels that build on this answer, and go out of date with it. @type {{suspend(): void}[]} */
  followers = [];

  /**
   * @param {import("./form.js").Form} form where refusals that name a field are shown
   * @param {string} title
   * @param {(answer: Answer) => Child} render
   * @param {Child} [controls] these stay usable while the answer is out of date
   * @param {import("./exports.js").ExportOptions & PanelOptions} [options]
   */
  constructor(form, title, render, controls, options = {}) {
    this.#menu = exportMenu(form, options);
    this.#retry = options.retry ?? (() => form.settle());
    this.#send = options.send ?? send;
    this.#owns = options.owns ?? (() => true);
    this.#form = form;
    this.#render = render;
    const id = newId();
    this.element = html(
      "section",
      { class: "panel", "aria-labelledby": id, tabindex: -1 },
      html("header", {}, html("h2", { id }, title), this.#menu.trigger),
      [this.#menu.element, controls, this.#status, this.#notices, this.#body],
    );
    this.say(null);
  }

  /**
   * Shows the answer to a request, which is sent unless it is the same as the last.
   * @param {() => Request} compose may throw a Problem
   * @returns {Promise<Answer | null>} null if refused, cancelled or overtaken
   */
  async ask(compose) {
    let request;
    try {
      request = compose();
    } catch (error) {
      this.suspend();
      return this.#refuse(error, {});
    }
    if (!this.#latest || !sameRequest(this.#latest.request, request)) {
      this.#reset();
      const control = new AbortController();
      this.#latest = { request, control, answer: this.#run(request, control.signal) };
    }
    return this.#latest.answer;
  }

  /** Shows something other than an answer. @param {Child} content */
  say(content) {
    this.#reset();
    this.#body.inert = false;
    fill(this.#body, content);
  }

  /** Replaces the answer's warnings. @param {import("./notices.js").Notice[]} warnings @param {Request} request */
  warn(warnings, { json }) {
    const notices = warnings.filter(({ code }) => !code || this.#owns(code));
    this.#form.notices.report(this.#notices, { notices, isProblem: false, request: json });
  }

  /** Makes the next request count as new, even if it is the same. */
  forget() {
    this.#reset();
  }

  /** Drops any request under way, and greys out the answer as out of date. */
  suspend() {
    this.#reset();
    this.#greyOut();
  }

  #greyOut() {
    this.#body.inert = true;
    for (const follower of this.followers) follower.suspend();
  }

  #reset() {
    this.#latest?.control.abort();
    this.#latest = null;
    this.#menu.offer(null);
    this.#form.notices.report(this.#notices, null);
    this.#endWork();
  }

  /** @param {Request} request @param {AbortSignal} signal */
  async #run(request, signal) {
    this.#menu.offer(request);
    this.#startWork();
    const [outcome] = await Promise.allSettled([this.#send(request, signal)]);
    if (signal.aborted) return null;
    this.#endWork();
    if (outcome.status === "rejected") return this.#refuse(outcome.reason, request.json);
    this.#body.inert = false;
    fill(this.#body, this.#render(outcome.value));
    this.warn(outcome.value.warnings ?? [], request);
    return /** @type {Answer} */ (outcome.value);
  }

  #startWork() {
    this.element.ariaBusy = "true";
    const cancel = () => {
      this.suspend();
      this.#offerRetry("Cancelled.").focus();
    };
    this.#slowTimer = setTimeout(() => {
      this.#greyOut();
      this.element.ariaBusy = "false"; // or a screen reader would hold back the words below
      fill(this.#status, html("p", { class: "working" }, "Working…", button("Cancel", cancel)));
    }, SLOW_MS);
  }

  #endWork() {
    clearTimeout(this.#slowTimer);
    this.element.ariaBusy = "false";
    fill(this.#status);
  }

  /** @param {unknown} problem @param {object} request */
  #refuse(problem, request) {
    if (!(problem instanceof Problem)) throw problem;
    this.#greyOut();
    if (problem.passing) {
      this.#latest = null;
      this.#offerRetry(problem.reason);
      return null;
    }
    this.#form.notices.report(this.#notices, { notices: [problem], isProblem: true, request });
    const field = this.#form.fieldAt(problem.pointer);
    if (!field || this.element.contains(field.element ?? null)) return null;
    const toField = () => {
      unfold(field.element);
      field.focus();
    };
    const words = ["No answer yet. Check ", button(field.label, toField, { class: "quiet" })];
    fill(this.#status, html("p", { class: "refusal" }, html("span", {}, words)));
    return null;
  }

  /** @param {string} message */
  #offerRetry(message) {
    const retry = button("Try again", this.#retry);
    fill(this.#status, html("p", { class: "refusal" }, message, retry));
    return retry;
  }
}
