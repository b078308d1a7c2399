// A panel that adds to a race. If the service finds its part too large, the user is not at fault:
// the panel says so quietly, and no control is marked.
import { Problem, send } from "../core/api.js";
import { note } from "../core/layout.js";
import { Panel } from "../core/panel.js";

/** @import { Request } from "../core/api.js" */
/** @import { Child } from "../core/dom.js" */

/**
 * The answer, or the service's refusal. A failure that a retry may mend is thrown.
 * @param {Request} request @param {AbortSignal} [signal]
 */
export const attempt = (request, signal) =>
  send(request, signal).catch((error) => {
    if (error instanceof Problem && !error.passing) return error;
    throw error;
  });

/**
 * @template Answer
 * @param {import("../core/form.js").Form} form @param {string} title
 * @param {(answer: Answer) => Child} view
 * @param {ConstructorParameters<typeof Panel>[4] & {controls?: Child, instead?: (refusal: Problem) => Child}} options
 * @returns {Panel<Answer | Problem>}
 */
export function extraPanel(
  form,
  title,
  view,
  { controls, instead = ({ reason }) => note(reason), ...options },
) {
  const render = (/** @type {Answer | Problem} */ answer) =>
    answer instanceof Problem ? instead(answer) : view(answer);
  return new Panel(form, title, render, controls, { send: attempt, ...options });
}
