// Turns a fix, which is a JSON merge patch on a request, into a form's settings.

/** @typedef {Record<string, string>} Settings */
/**
 * Gives the settings for a part of the request that is no single control's text.
 * @callback Adapter
 * @param {any} value that part after the patch: undefined if it was removed
 * @param {any} request the whole request after the patch
 * @returns {Settings | null} null if the form cannot say this
 */

/** @param {unknown} value @returns {value is Record<string, unknown>} */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** RFC 7396. @param {unknown} target @param {unknown} patch @returns {any} */
function merged(target, patch) {
  if (!isObject(patch)) return patch ?? undefined;
  const members = new Map(Object.entries(isObject(target) ? target : {}));
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) members.delete(key);
    else members.set(key, merged(members.get(key), value));
  }
  return Object.fromEntries(members);
}

/** A value as it would be typed. @param {import("./fields.js").Field} field @param {unknown} value */
function spelt({ initial, separator = ", " }, value) {
  if (value === undefined) return initial;
  if (Array.isArray(value)) return value.join(separator);
  if (!isObject(value)) return String(value);
  return Object.entries(value)
    .map(([key, member]) => `${key} = ${member}`)
    .join(separator);
}

/**
 * @param {object} patch @param {object} fields the request that it is a patch on
 * @param {Map<string, import("./fields.js").Field>} controls @param {Map<string, Adapter>} adapters
 * @returns {Settings | null} null if the form cannot say all of it
 */
export function settingsFor(patch, fields, controls, adapters) {
  const request = merged(fields, patch);

  /** @param {string} name @param {unknown} change @param {any} value @returns {Settings | null} */
  function at(name, change, value) {
    const [adapter, control] = [adapters.get(name), controls.get(name)];
    if (adapter) return adapter(value, request);
    if (control) {
      const text = spelt(control, value);
      return control.accepts?.(text) === false ? null : { [name]: text };
    }
    if (isObject(change)) return inside(`${name}.`, change, value);
    if (change !== null) return null;
    const members = [...controls.values()].filter((field) => field.name.startsWith(`${name}.`));
    return Object.fromEntries(members.map((field) => [field.name, field.initial]));
  }

  /** @param {string} prefix @param {object} changes @param {any} values */
  function inside(prefix, changes, values) {
    const each = Object.entries(changes).map(([key, change]) =>
      at(prefix + key, change, values[key]),
    );
    return each.includes(null) ? null : Object.assign({}, ...each);
  }

  return inside("", patch, request);
}
