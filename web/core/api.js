// Sends requests to the service. Paths are relative, so that a proxy may add a prefix.

/** @typedef {{exact: string, value: number | null}} Exact */
/** @typedef {{path: string, json: object} | {path: string, file: File}} Request */

/** A refusal in words. `pointer` names the field at fault, if one is. */
export class Problem extends Error {
  /** @param {string} detail @param {string} [pointer] @param {boolean} [passing] worth a retry */
  constructor(detail, pointer = "", passing = false) {
    super(detail);
    this.pointer = pointer;
    this.passing = passing;
  }
}

/** A proxy's refusals need not be JSON. @param {Response} response */
async function refusal(response) {
  const { status } = response;
  const problem = await response.json().catch(() => null);
  const plain = {
    413: "This is more than the service accepts in one request.",
    429: "Too many requests in a short time. Wait a moment.",
  }[status];
  const detail = problem?.detail ?? plain ?? `The service did not answer (HTTP ${status}).`;
  return new Problem(detail, problem?.pointer, status === 429 || status >= 500);
}

/** @param {Request} request @param {AbortSignal} signal @returns {Promise<any>} */
export async function send(request, signal) {
  const isFile = "file" in request;
  try {
    const response = await fetch(request.path, {
      method: "POST",
      signal,
      headers: {
        Accept: "application/json",
        "Content-Type": isFile ? "application/octet-stream" : "application/json",
      },
      body: isFile ? request.file : JSON.stringify(request.json),
    });
    if (!response.ok) throw await refusal(response);
    return await response.json();
  } catch (error) {
    throw error instanceof Problem
      ? error
      : new Problem("The service cannot be reached.", "", true);
  }
}

/** @param {Request} one @param {Request} other */
export function sameRequest(one, other) {
  const fileOf = (/** @type {Request} */ request) => "file" in request && request.file;
  return fileOf(one) === fileOf(other) && JSON.stringify(one) === JSON.stringify(other);
}
