// A titled part of the page that shows the answer to one request: its progress, its refusal,
// and its curl command. Only the newest request may fill it.
import { Problem, sameRequest, send } from "./api.js";
import { copier } from "./copy.js";
import { curlCommand } from "./curl.js";
import { button, fill, html, newId } from "./dom.js";

/** @import { Request } from "./api.js" */
/** @import { Child } from "./dom.js" */

/** Quicker answers arrive without a flicker of progress. */
const SLOW_MS = 350;

/** @template Answer */
export class Panel {
  /** @type {{request: Request, control: AbortController, answer: Promise<Answer | null>} | null} */
  #latest = null;
  #command = "";
  #slowTimer = 0;
  #status = html("div", { class: "status", role: "status" });
  #body = html("div", { class: "answer" });
  #curl = copier("Copy as curl", () => this.#command);
  #form;
  #render;
  /** Panels that build on this answer, and go out of date with it. @type {{suspend(): void}[]} */
  followers = [];

  /**
   * @param {import("./form.js").Form} form where refusals that name a field are shown
   * @param {string} title
   * @param {(answer: Answer) => Child} render
   * @param {Child} [controls] these stay usable while the answer is out of date
   */
  constructor(form, title, render, controls) {
    this.#form = form;
    this.#render = render;
    const id = newId();
    this.element = html(
      "section",
      { class: "panel", "aria-labelledby": id },
      html("header", {}, html("h2", { id }, title), this.#curl.trigger),
      [this.#curl.output, controls, this.#status, this.#body],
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
      return this.#refuse(error);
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
    this.#curl.trigger.hidden = true;
    this.#curl.hide();
    this.#form.clearProblem(this);
    this.#endWork();
  }

  /** @param {Request} request @param {AbortSignal} signal */
  async #run(request, signal) {
    this.#command = curlCommand(request, document.baseURI);
    this.#curl.trigger.hidden = false;
    this.#startWork();
    const [outcome] = await Promise.allSettled([send(request, signal)]);
    if (signal.aborted) return null;
    this.#endWork();
    if (outcome.status === "rejected") return this.#refuse(outcome.reason);
    this.#body.inert = false;
    fill(this.#body, this.#render(outcome.value));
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

  /** @param {unknown} problem */
  #refuse(problem) {
    if (!(problem instanceof Problem)) throw problem;
    problem.message = this.#form.reword(problem.message);
    this.#greyOut();
    if (problem.passing) {
      this.#latest = null;
      this.#offerRetry(problem.message);
      return null;
    }
    const field = this.#form.showProblem(this, problem);
    if (this.element.contains(field?.element ?? null)) return null;
    const toField = field && button(field.label, () => field.focus(), { class: "quiet" });
    const words = toField ? ["No answer yet. Check ", toField] : problem.message;
    fill(this.#status, html("p", { class: "refusal" }, html("span", {}, words)));
    return null;
  }

  /** @param {string} message */
  #offerRetry(message) {
    const retry = button("Try again", () => this.#form.settle());
    fill(this.#status, html("p", { class: "refusal" }, message, retry));
    return retry;
  }
}
