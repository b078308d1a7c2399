// Fields that hold a statement on each line, such as "Y = 1".
import { Problem } from "../core/api.js";
import { clip } from "../core/format.js";
import { lines, unlessBlank } from "../core/parse.js";

/** @typedef {Pick<import("../core/form.js").Form, "get">} Texts */

/** @param {string} name */
const pointerOf = (name) => `/${name.replace(".", "/")}`;

/**
 * Splits each line of a field in three.
 * @param {Texts} form @param {string} name @param {RegExp} sign @param {string} example
 */
export function statements(form, name, sign, example) {
  return lines(form.get(name)).map((line) => {
    const found = sign.exec(line);
    if (!found) throw new Problem(`“${clip(line)}” should look like ${example}.`, pointerOf(name));
    const [before, after] = [line.slice(0, found.index), line.slice(found.index + found[0].length)];
    return [before.trim(), found[0], after.trim()];
  });
}

/** @param {Texts} form @param {string} name @param {string} example */
export function pairs(form, name, example) {
  const given = new Map();
  for (const [key, , value] of statements(form, name, /=/, example)) {
    if (given.has(key)) throw new Problem(`“${clip(key)}” is given twice.`, pointerOf(name));
    given.set(key, value);
  }
  return unlessBlank(Object.fromEntries(given));
}
