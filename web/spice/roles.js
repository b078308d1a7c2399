// A table's first rows, with a menu over each column that sets its role.
import { button, fill, html } from "../core/dom.js";
import { frame, unseenField } from "../core/fields.js";
import { clip } from "../core/format.js";
import { fold, scroller } from "../core/layout.js";
import { choicesIn, choicesOf, indexOf, rolesIn, settingsFor, withRole } from "./columns.js";

/** @import { Form } from "../core/form.js" */
/** @import { Fit, Preview, Role } from "./types.js" */

/** @type {Record<Role, [string, string]>} */
const ROLES = {
  points: ["Points", "What the card gives, or its price: the number to be explained."],
  cost: ["Cost", "The whole cost in one cell, such as YYRG or 2 wood, 1 clay."],
  resource: ["Resource", "How many of one resource the card costs."],
  part: ["Cost part", "One of the columns that name a resource, or give the amount of it."],
  reward: ["Reward", "How many of a resource the card gives back. It comes off the cost."],
  tag: ["Tags", "Words such as Flying, or a level. Each gets a value of its own."],
  weight: ["Copies", "How many of this card there are. It counts that many times."],
  name: ["Name", "What the card is called."],
  ignored: ["Ignored", "Plays no part, but stays in the sheet that you get back."],
};
const ANY_ROLE = `(${Object.keys(ROLES).join("|")})`;
const ROWS_SHOWN = 3;

export const roleGuide = () =>
  fold(
    "What the roles mean",
    html(
      "dl",
      { class: "role-guide" },
      Object.values(ROLES).map(([name, meaning]) => [
        html("dt", {}, name),
        html("dd", {}, meaning),
      ]),
    ),
  );

/** "Gold gained" most likely gives back "Gold cost". @param {string} column @param {string[]} resources */
function likeliest(column, resources) {
  const words = (/** @type {string} */ name) => name.toLowerCase().split(/[^\p{L}\p{N}]+/u);
  const kinship = (/** @type {string} */ name) =>
    words(name).filter((word) => words(column).some((own) => own.startsWith(word))).length;
  return resources.toSorted((one, other) => kinship(other) - kinship(one))[0] ?? "";
}

/** @param {string} text */
function isOption(text) {
  try {
    return text === "" || JSON.parse(text).constructor === Object;
  } catch {
    return false;
  }
}

export class RoleEditor {
  #holder = html("div", { role: "group", "aria-label": "The columns’ roles" });
  /** @type {Preview | null} */
  #preview = null;
  /** The resources of the latest fit, which a preview does not find in a column of costs. @type {string[]} */
  #fitted = [];
  /** Its columns of tags, with those that the search for rules found. @type {string[]} */
  #tagged = [];
  /** @type {{menu: HTMLSelectElement, under: HTMLElement, shows?: string}[]} */
  #heads = [];
  #form;
  #reset;

  /** @param {Form} form */
  constructor(form) {
    this.#form = form;
    const forget = () => {
      this.#heads[0]?.menu.focus();
      form.apply(settingsFor([]));
    };
    this.#reset = button("Forget my choice of roles", forget, { class: "quiet" });
    const { read, write } = unseenField("columns", /./);
    this.element = form.add({
      ...frame("columns", "how the table was read", this.#holder, this.#holder, {
        extra: this.#reset,
      }),
      ...{ read, write, accepts: isOption },
      focus: (options) => this.#heads[0]?.menu.focus(options),
    });
    form.add(unseenField("roles", new RegExp(`^${ANY_ROLE}(,${ANY_ROLE})*$`)));
    form.add(unseenField("columns.rewards", /./s));
    form.adapt("columns", (columns) => settingsFor(choicesIn(columns)));
  }

  /** @param {Preview | null} preview null if the table, as it stands, was refused */
  show(preview) {
    this.#reset.hidden = Object.keys(settingsFor([])).every((name) => !this.#form.get(name));
    if (!preview) return;
    const content = (/** @type {Preview | null} */ it) =>
      JSON.stringify([it?.read.columns, it?.rows]);
    const isFirst = !this.#preview;
    const isNew = content(preview) !== content(this.#preview);
    this.#preview = preview;
    if (isNew) this.#build(preview);
    const choices = choicesOf(this.#form);
    const { columns } = preview.read;
    const roles = rolesIn(preview.read);
    for (const [index, { menu }] of this.#heads.entries()) {
      const choice = choices.find(({ column }) => indexOf(column, columns) === index);
      const isFound =
        !choice && roles[index] === "ignored" && this.#tagged.includes(columns[index]);
      menu.value = isFound ? "tag" : (choice?.role ?? roles[index]);
      menu.parentElement?.classList.toggle("found", isFound);
      this.#annotate(index, choice?.resource ?? preview.read.rewards[columns[index]]);
    }
    if (isFirst) this.#scrollToUsed();
  }

  /** A wide table may start with a screenful of columns that play no part. */
  #scrollToUsed() {
    const used = this.#heads.find(({ menu }) => !["name", "ignored"].includes(menu.value));
    const [head, view] = [used?.menu.closest("th"), this.#holder.firstElementChild];
    if (head && view && head.offsetLeft + head.offsetWidth > view.clientWidth)
      view.scrollTo(head.offsetLeft - view.clientWidth / 8, 0);
  }

  /** Learns what the costs are made of, and which columns a rule turned out to rest on. @param {Fit} fit */
  learn({ resources, read }) {
    this.#fitted = resources;
    this.#tagged = read?.tags ?? [];
    this.show(this.#preview);
  }

  clear() {
    this.#preview = null;
    this.#heads = [];
    this.#fitted = [];
    this.#tagged = [];
    fill(this.#holder);
  }

  /** @param {Preview} preview */
  #build({ read: { columns }, rows }) {
    const focused = this.#heads.findIndex(({ menu }) => menu === document.activeElement);
    const scrolled = this.#holder.firstElementChild?.scrollLeft ?? 0;
    const options = () =>
      Object.entries(ROLES).map(([value, [name, title]]) => html("option", { value, title }, name));
    this.#heads = columns.map((name, index) => {
      const oninput = () => this.#choose(index);
      const menu = html("select", { "aria-label": `Role of ${name}`, oninput }, options());
      return { menu, under: html("div") };
    });
    const heads = this.#heads.map(({ menu, under }, index) =>
      html("th", { scope: "col" }, clip(columns[index], 24), menu, under),
    );
    const cell = (/** @type {string} */ text) => html("td", {}, clip(text, 24));
    const body = rows.slice(0, ROWS_SHOWN).map(({ cells }) => html("tr", {}, cells.map(cell)));
    const parts = [html("thead", {}, html("tr", {}, heads)), html("tbody", {}, body)];
    fill(this.#holder, scroller("The first rows", html("table", { class: "roles" }, parts)));
    this.#holder.firstElementChild?.scrollTo(scrolled, 0);
    this.#heads[focused]?.menu.focus();
  }

  /** The resources that a column could give back. @param {number} index */
  #resources(index) {
    const columns = this.#preview?.read.columns ?? [];
    const counted = columns.filter((_, place) => this.#heads[place].menu.value === "resource");
    const others = this.#fitted.filter((name) => !columns.includes(name));
    const isMember = (/** @type {string} */ column) =>
      others.some((name) => column.endsWith(`.${name}`));
    return [...counted.filter((name) => name !== columns[index] && !isMember(name)), ...others];
  }

  /** Under a reward stands the resource that it gives back. @param {number} index @param {string} resource */
  #annotate(index, resource) {
    const head = this.#heads[index];
    head.menu.dataset.role = head.menu.value;
    const isReward = head.menu.value === "reward";
    const known = isReward ? this.#resources(index) : [];
    const shows = JSON.stringify(isReward && known);
    if (shows !== head.shows) fill(head.under, isReward && this.#rewardControl(index, known));
    head.shows = shows;
    /** @type {HTMLInputElement | HTMLSelectElement | null} */
    const control = head.under.querySelector("input, select");
    if (control && control.value !== resource) control.value = resource;
  }

  /** @param {number} index @param {string[]} resources */
  #rewardControl(index, resources) {
    const props = {
      "aria-label": `What ${this.#preview?.read.columns[index]} gives back`,
      oninput: (/** @type {{target: HTMLInputElement}} */ { target }) =>
        this.#choose(index, target.value),
    };
    const options = resources.map((value) => html("option", { value }, `of ${clip(value, 24)}`));
    return resources.length > 0
      ? html("select", props, options)
      : html("input", { type: "text", placeholder: "of what?", size: 8, ...props });
  }

  /** @param {number} index @param {string} [named] a reward's resource */
  #choose(index, named) {
    const columns = this.#preview?.read.columns ?? [];
    const roles = this.#heads.map(({ menu }) => /** @type {Role} */ (menu.value));
    const resource = named ?? likeliest(columns[index], this.#resources(index));
    const wanted = { role: roles[index], resource };
    const choices = withRole(choicesOf(this.#form), columns, roles, index, wanted);
    this.#form.set(settingsFor(choices));
    this.show(this.#preview);
  }
}
