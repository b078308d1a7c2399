// Sends requests to the service. Paths are relative, so that a proxy may add a prefix.
import { withQuery } from "./query.js";

/** @import { Schemas } from "./types.js" */

/**
 * @typedef {object} Request
 * @property {string} path
 * @property {object} json its fields
 * @property {File | null} [file] the whole body, which sends the fields to the query
 */
/** @typedef {{format?: "markdown" | "csv", part?: string}} View */
/**
 * A change that settles a notice: the service's patch on the request, or the form's own settings.
 * @typedef {Schemas["Fix"] | {title: string, settings: Record<string, string>}} Fix
 */

/** A refusal, by the service or by the page. */
export class Problem extends Error {
  /** Whether a retry may help. */
  passing = false;

  /** @param {string} reason @param {string} [pointer] the field at fault @param {Fix[]} [fixes] */
  constructor(reason, pointer = "", fixes = []) {
    super(reason);
    this.reason = reason;
    this.pointer = pointer;
    this.fixes = fixes;
  }
}

/** A proxy's refusals need not be JSON. @param {Response} response */
async function refusal(response) {
  const { status } = response;
  /** @type {Partial<Schemas["Problem"]> | null} */
  const said = await response.json().catch(() => null);
  const plain = {
    413: "This is more than the service accepts in one request.",
    429: "Too many requests in a short time. Wait a moment.",
  }[status];
  const reason = said?.reason ?? plain ?? "The service did not answer.";
  const passing = status === 429 || status >= 500;
  return Object.assign(new Problem(reason, said?.pointer, said?.fixes), { passing });
}

/** Where a request is posted. @param {Request} request @param {View} [view] */
export const addressOf = ({ path, json, file }, view = {}) =>
  withQuery(path, file ? { ...json, ...view } : view);

/**
 * @template Body
 * @param {Request} request @param {View} view @param {(response: Response) => Promise<Body>} read
 * @param {AbortSignal} [signal]
 */
async function post(request, view, read, signal) {
  const { file, json } = request;
  try {
    const response = await fetch(addressOf(request, view), {
      method: "POST",
      signal,
      headers: {
        Accept: "application/json",
        "Content-Type": file ? "application/octet-stream" : "application/json",
      },
      body: file ?? JSON.stringify(json),
    });
    if (!response.ok) throw await refusal(response);
    return await read(response);
  } catch (error) {
    if (error instanceof Problem) throw error;
    throw Object.assign(new Problem("The service cannot be reached."), { passing: true });
  }
}

/** @param {Request} request @param {AbortSignal} [signal] @returns {Promise<any>} */
export const send = (request, signal) => post(request, {}, (answer) => answer.json(), signal);

/** The answer as the service renders it. @param {Request} request @param {View} view */
export const rendered = (request, view) => post(request, view, (answer) => answer.blob());

/** @param {Request} one @param {Request} other */
export const sameRequest = (one, other) =>
  one.file === other.file && JSON.stringify(one) === JSON.stringify(other);
