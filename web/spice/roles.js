// A table's first rows, with a menu over each column that sets its role.
import { button, fill, html } from "../core/dom.js";
import { frame, unseenField } from "../core/fields.js";
import { clip } from "../core/format.js";
import { scroller } from "../core/layout.js";
import { unlessEmpty } from "../core/parse.js";

/** @import { Preview } from "./types.js" */

const ROLES = {
  points: "Points",
  cost: "Cost",
  resource: "Resource",
  name: "Name",
  tag: "Tags",
  reward: "Reward",
  ignored: "Ignored",
};
/** The role that each member of `columns` gives. */
const OPTIONS = {
  points: "points",
  cost: "cost",
  name: "name",
  resources: "resource",
  tags: "tag",
  ignore: "ignored",
};
const ONE_COLUMN_ONLY = ["points", "cost", "name"];
const ANY_ROLE = `(${Object.keys(ROLES).join("|")})`;
const ROWS_SHOWN = 5;

/** The `columns` option for a list of roles such as "name,cost,points". @param {string} text */
export function columnsOf(text) {
  const having = (/** @type {string} */ wanted) =>
    unlessEmpty(text.split(",").flatMap((role, index) => (role === wanted ? `#${index + 1}` : [])));
  return {
    points: having("points")?.[0],
    cost: having("cost")?.[0],
    name: having("name")?.[0],
    resources: having("resource"),
    tags: having("tag"),
    ignore: having("ignored"),
  };
}

/** @param {import("../core/form.js").Form} form */
export function roleEditor(form) {
  const holder = html("div", { role: "group", "aria-label": "The columns’ roles" });
  const {
    read,
    write: store,
    accepts,
  } = unseenField("roles", new RegExp(`^${ANY_ROLE}(,${ANY_ROLE})*$`));
  const reset = button("Forget my choice of roles", () => form.set({ roles: "" }), {
    class: "quiet",
  });
  const options = { pointers: ["/columns"], extra: reset };
  const framed = frame("roles", "the columns’ roles", holder, holder, options);
  const write = (/** @type {string} */ text) => {
    store(text);
    reset.hidden = text === "";
  };
  /** @type {HTMLSelectElement[]} */
  let menus = [];
  let shown = "";
  form.add({ ...framed, read, write, accepts, focus: () => menus[0]?.focus() });

  /** @type {string[]} */
  let names = [];
  form.adapt("columns", (columns = {}) => {
    const roles = menus.map((menu) => menu.value);
    const place = (/** @type {string} */ name) =>
      names.includes(name) ? names.indexOf(name) : Number(name.slice(1)) - 1;
    for (const [option, role] of Object.entries(OPTIONS)) {
      for (const name of [columns[option] ?? []].flat()) {
        if (columnsOf(read())[/** @type {"tags"} */ (option)]?.includes(name)) continue;
        if (ONE_COLUMN_ONLY.includes(role) && roles.includes(role))
          roles[roles.indexOf(role)] = "ignored";
        roles[place(name)] = role;
      }
    }
    return menus.length > 0 ? { roles: roles.join(",") } : null;
  });

  /** @param {HTMLSelectElement} chosen */
  function choose(chosen) {
    for (const menu of menus)
      if (menu !== chosen && menu.value === chosen.value && ONE_COLUMN_ONLY.includes(menu.value))
        menu.value = "ignored";
    write(menus.map((menu) => menu.value).join(","));
  }

  /** @param {Preview} preview */
  function build({ read: { columns }, rows }) {
    const choices = () =>
      Object.entries(ROLES).map(([value, name]) => html("option", { value }, name));
    const oninput = (/** @type {{target: HTMLSelectElement}} */ { target }) => choose(target);
    menus = columns.map((name) =>
      html("select", { "aria-label": `Role of ${name}`, oninput }, choices()),
    );
    const heads = columns.map((name, index) =>
      html("th", { scope: "col" }, clip(name, 24), menus[index]),
    );
    const cell = (/** @type {string} */ text) => html("td", {}, clip(text, 24));
    const body = rows.slice(0, ROWS_SHOWN).map(({ cells }) => html("tr", {}, cells.map(cell)));
    const parts = [html("thead", {}, html("tr", {}, heads)), html("tbody", {}, body)];
    fill(holder, scroller("The first rows", html("table", { class: "roles" }, parts)));
  }

  return {
    element: framed.element,
    /** @param {Preview} preview */
    show(preview) {
      const content = JSON.stringify([preview.read.columns, preview.rows]);
      const focused = menus.indexOf(/** @type {HTMLSelectElement} */ (document.activeElement));
      if (content !== shown) build(preview);
      shown = content;
      names = preview.read.columns;
      const chosen = read().split(",");
      for (const [index, menu] of menus.entries())
        menu.value = chosen[index] || preview.read.roles[index];
      menus[focused]?.focus();
    },
    clear() {
      [menus, shown] = [[], ""];
      fill(holder);
    },
  };
}
