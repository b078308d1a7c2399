// The browser's history, with the whole question behind each step. A link cannot hold a large
// table or a file, so texts go in the step's state, which outlasts a reload, and files stay here.
import { sameQuestion } from "./form.js";

/** @import { Question } from "./form.js" */

export class Steps {
  /** @type {Map<number, Question>} */
  #questions = new Map();
  #id = 0;

  /** Keeps what was typed just before the browser moved. @param {Question} question */
  leave(question) {
    this.#questions.set(this.#id, question);
  }

  /** The question of the step that the browser is at, unless it is a new link. @returns {Question | undefined} */
  arrive() {
    const { id = Math.random(), texts } = history.state ?? {};
    this.#id = id;
    return this.#questions.get(id) ?? (texts && { texts, held: new Map() });
  }

  /** @param {string} link @param {Question} question @param {boolean} sameStep */
  record(link, question, sameStep) {
    const before = this.#questions.get(this.#id);
    const isNew =
      !sameStep && !(link === location.href && before && sameQuestion(before, question));
    if (isNew) this.#id = Math.random();
    this.#questions.set(this.#id, question);
    history[isNew ? "pushState" : "replaceState"](
      { id: this.#id, texts: question.texts },
      "",
      link,
    );
  }
}
