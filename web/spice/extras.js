// Extras, such as ranges and repairs, have lower limits than the fit. A request that is refused for
// one is sent again without it, so that the fit still shows.
import { Problem, send } from "../core/api.js";
import { withOptions } from "./requests.js";

/** @import { Request } from "../core/api.js" */

/**
 * @template Result
 * @param {string[]} extras @param {Request} request @param {(request: Request) => Promise<Result>} ask
 * @returns {Promise<{result: Result, refusals: Record<string, Problem>}>}
 */
export async function ifAffordable(extras, request, ask) {
  try {
    return { result: await ask(request), refusals: {} };
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    const extra = extras.find((name) => problem.pointer === `/${name}`);
    if (!extra) throw problem;
    const rest = extras.filter((name) => name !== extra);
    const { result, refusals } = await ifAffordable(rest, without(request, [extra]), ask);
    return { result, refusals: { ...refusals, [extra]: problem } };
  }
}

/** @param {Request} request @param {string[]} extras */
const without = (request, extras) =>
  withOptions(request, Object.fromEntries(extras.map((name) => [name, undefined])));

/**
 * The options for a panel that can do without some extras, and that has only some of the warnings
 * to show: every answer repeats them all.
 * @param {string[]} extras @param {(code: string) => boolean} owns
 */
export function panelOptions(extras, owns = () => false) {
  /** @type {string[]} */
  let dropped = [];
  return {
    owns,
    /** @param {Request} request @param {AbortSignal} [signal] */
    async send(request, signal) {
      const { result, refusals } = await ifAffordable(extras, request, (it) => send(it, signal));
      dropped = Object.keys(refusals);
      // The user chose the step, so its refusal belongs beside that choice.
      const { step } = refusals;
      if (step)
        result.warnings.push({ ...step, reason: `The values are not rounded. ${step.reason}` });
      const forgone = Object.fromEntries(dropped.map((name) => [name, refusals[name].reason]));
      return { ...result, forgone };
    },
    exported: (/** @type {Request} */ request) => without(request, dropped),
  };
}
