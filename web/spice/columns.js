// The roles that the user chose, as the request's `columns`. They go by the columns' names, and
// hold no more than was chosen, so that the service goes on guessing the rest.
import { unlessBlank, unlessEmpty } from "../core/parse.js";
import { pairs } from "./statements.js";

/** @import { Form } from "../core/form.js" */
/** @import { Read, Role } from "./types.js" */
/** @typedef {{column: string, role: Role, resource?: string}} Choice a reward names its resource */

/** @type {Record<string, Role>} */
const SINGLES = { points: "points", cost: "cost", name: "name", weight: "weight" };
/** @type {Record<string, Role>} */
const LISTS = { resources: "resource", parts: "part", tags: "tag", ignore: "ignored" };
const COSTS = ["cost", "resource", "part"];
const POSITION = /^#(\d+)$/;

/** @param {string} one @param {string} other */
const alike = (one, other) => one.toLowerCase() === other.toLowerCase();

/** @param {Read} read @returns {Role[]} */
export const rolesIn = ({ columns, roles, parts }) =>
  roles.map((role, index) => (role === "cost" && parts.includes(columns[index]) ? "part" : role));

/** @param {any} columns the option @returns {Choice[]} */
export const choicesIn = (columns = {}) => [
  ...Object.entries({ ...SINGLES, ...LISTS }).flatMap(([key, role]) =>
    [columns[key] ?? []].flat().map((column) => ({ column: String(column), role })),
  ),
  ...Object.entries(columns.rewards ?? {}).map(([column, resource]) => ({
    column,
    role: /** @type {Role} */ ("reward"),
    resource,
  })),
];

/** @param {Choice[]} choices */
export function optionFor(choices) {
  const having = (/** @type {Role} */ wanted) => choices.filter(({ role }) => role === wanted);
  const names = (/** @type {Role} */ role) => having(role).map(({ column }) => column);
  const rewards = having("reward").map(({ column, resource }) => [column, resource]);
  return unlessBlank({
    ...Object.fromEntries(Object.entries(SINGLES).map(([key, role]) => [key, names(role)[0]])),
    ...Object.fromEntries(
      Object.entries(LISTS).map(([key, role]) => [key, unlessEmpty(names(role))]),
    ),
    rewards: unlessBlank(Object.fromEntries(rewards)),
  });
}

/** A link may also give `roles` by position, and lines of rewards. @param {Pick<Form, "get">} form */
export function choicesOf(form) {
  const roles = /** @type {Role[]} */ (form.get("roles").split(","));
  const byPosition = roles.map((role, index) => ({ column: `#${index + 1}`, role }));
  const rewards = pairs(form, "columns.rewards", "Gold gained = Gold");
  return choicesIn({
    ...optionFor(byPosition),
    rewards,
    ...JSON.parse(form.get("columns") || "{}"),
  });
}

/** The settings that hold these choices. @param {Choice[]} choices */
export const settingsFor = (choices) => ({
  columns: JSON.stringify(optionFor(choices)) ?? "",
  roles: "",
  "columns.rewards": "",
});

/** -1 if there is no such column. @param {string} column a name or "#3" @param {string[]} names */
export function indexOf(column, names) {
  const position = Number(POSITION.exec(column)?.[1]);
  if (position <= names.length) return position - 1;
  const exact = names.indexOf(column);
  return exact >= 0 ? exact : names.findIndex((name) => alike(name, column));
}

/** A column's name, or its position where that alone tells it apart. @param {number} index @param {string[]} names */
export function handleOf(index, names) {
  const name = names[index];
  const isClear = names.indexOf(name) === names.lastIndexOf(name) && !POSITION.test(name);
  return isClear ? name : `#${index + 1}`;
}

/**
 * Where a column went in another version of its table, or -1. The second of one name is the second
 * again, and one with no name is known only while no column comes or goes.
 * @param {number} index @param {string[]} before @param {string[]} after
 */
export function movedTo(index, before, after) {
  const name = before[index];
  if (POSITION.test(name)) return before.length === after.length ? after.indexOf(name) : -1;
  const namesakes = (/** @type {string[]} */ names) =>
    names.flatMap((other, place) => (alike(other, name) ? place : []));
  return namesakes(after)[namesakes(before).indexOf(index)] ?? -1;
}

/**
 * The choices for another version of the table. Those for columns that have gone are dropped, and
 * a column that has come gets the role that the service guessed.
 * @param {Choice[]} choices @param {string[]} before @param {Read} read the version with no choices
 * @param {boolean} [isTyped] a name that gives way to another in its place was then only respelt
 */
export function followNames(choices, before, read, isTyped) {
  const after = read.columns;
  const kept = choices.flatMap((choice) => {
    const index = indexOf(choice.column, before);
    const place = index < 0 ? indexOf(choice.column, after) : movedTo(index, before, after);
    if (place >= 0) return { ...choice, column: handleOf(place, after) };
    if (isTyped && index >= 0 && before.length === after.length)
      return { ...choice, column: handleOf(index, after) };
    const isGroup = after.some((name) => name.startsWith(`${choice.column}.`));
    return isGroup ? choice : [];
  });
  const isListed = (/** @type {Role} */ role) =>
    ["resource", "part"].includes(role) && kept.some((choice) => choice.role === role);
  const isNew = (/** @type {number} */ index) =>
    movedTo(index, after, before) < 0 &&
    !kept.some(({ column }) => indexOf(column, after) === index);
  const added = rolesIn(read).flatMap((role, index) =>
    isListed(role) && isNew(index) ? { column: handleOf(index, after), role } : [],
  );
  return [...kept, ...added];
}

/**
 * The choices once a column has another role.
 * @param {Choice[]} choices @param {string[]} names @param {Role[]} roles as they stand
 * @param {number} index @param {Omit<Choice, "column">} wanted
 */
export function withRole(choices, names, roles, index, wanted) {
  const isSingle = Object.hasOwn(SINGLES, wanted.role);
  /** @type {Map<number, Omit<Choice, "column">>} */
  const changes = new Map();
  for (const [place, role] of roles.entries()) {
    if (isSingle && role === wanted.role) changes.set(place, { role: "ignored" });
    // To list one resource or part ends the guessing of costs, so what was guessed is listed too.
    else if (["resource", "part"].includes(wanted.role) && COSTS.includes(role))
      changes.set(place, { role });
  }
  changes.set(index, wanted);
  const kept = choices.filter(
    ({ column, role }) =>
      !changes.has(indexOf(column, names)) && !(isSingle && role === wanted.role),
  );
  return [
    ...kept,
    ...[...changes]
      .sort(([one], [other]) => one - other)
      .map(([place, choice]) => ({ ...choice, column: handleOf(place, names) })),
  ];
}
