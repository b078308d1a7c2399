// A request's fields as the API's query: readable where that is safe, and JSON text elsewhere.

/** The service and nginx take twice this, but other proxies do not. */
const LONGEST_QUERY = 8000;

/** @param {unknown} value */
const isPlain = (value) =>
  typeof value === "string"
    ? /^[\w./%-]+$/.test(value) && value !== "null"
    : typeof value === "number" || typeof value === "boolean";

/** @param {string} name @param {unknown} value @returns {string[][]} */
function pairsOf(name, value) {
  if (value === undefined) return [];
  if (isPlain(value)) return [[name, String(value)]];
  if (Array.isArray(value)) {
    if (value.length > 1 && value.every(isPlain)) return [[name, value.join(",")]];
  } else if (value && typeof value === "object") {
    const members = Object.entries(value).filter(([, member]) => member !== undefined);
    if (
      members.length > 0 &&
      members.every(([key, member]) => /^\w+$/.test(key) && isPlain(member))
    )
      return members.map(([key, member]) => [`${name}.${key}`, String(member)]);
  }
  return [[name, JSON.stringify(value)]];
}

/** Leaves the harmless punctuation unescaped. @param {string} path @param {string[][]} pairs */
export function withPairs(path, pairs) {
  const query = String(new URLSearchParams(pairs)).replace(/%2F|%2C|%3A/g, decodeURIComponent);
  return query ? `${path}?${query}` : path;
}

/** @param {string} path @param {object} fields */
export const withQuery = (path, fields) =>
  withPairs(
    path,
    Object.entries(fields).flatMap(([name, value]) => pairsOf(name, value)),
  );

/**
 * The request as a GET, less its longest fields where the whole would not fit.
 * @param {import("./api.js").Request} request
 */
export function asLink({ path, json }) {
  const size = (/** @type {[string, unknown]} */ [, value]) => JSON.stringify(value)?.length ?? 0;
  const longestLast = Object.entries(json).sort((one, other) => size(one) - size(other));
  /** @type {Record<string, unknown>} */
  const kept = { ...json };
  const omitted = [];
  while (withQuery(path, kept).length > LONGEST_QUERY) {
    const [name] = longestLast.pop() ?? [""];
    delete kept[name];
    omitted.push(name);
  }
  return { link: withQuery(path, kept), omitted };
}
