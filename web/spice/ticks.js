// A field of things to tick, such as sheets or tags, which only an answer can list.
import { fill, html, newId } from "../core/dom.js";
import { frame } from "../core/fields.js";
import { clip } from "../core/format.js";

/** Its text has a line for each. @param {string} name @param {string} label @param {string} [hint] */
export function ticksField(name, label, hint) {
  const title = html("span", { class: "label", id: newId() }, label);
  const group = html("div", { class: "ticks", role: "group", "aria-labelledby": title.id });
  const framed = frame(name, label, group, [title, group], { hint });
  framed.element.hidden = true;
  let text = "";
  /** @type {HTMLInputElement[]} */
  let boxes = [];
  const ticked = () => boxes.flatMap((box) => (box.checked ? box.value : []));
  group.addEventListener("input", () => {
    text = ticked().join("\n");
  });
  return {
    ...framed,
    separator: "\n",
    ticked,
    read: () => text,
    write(/** @type {string} */ given) {
      text = given;
    },
    /** @param {string[]} names @param {string[]} [inUse] to be ticked, if not as the text says */
    offer(names, inUse = text.split("\n")) {
      if (JSON.stringify(names) !== JSON.stringify(boxes.map(({ value }) => value))) {
        boxes = names.map((value) => html("input", { type: "checkbox", value }));
        fill(
          group,
          boxes.map((box) => html("label", {}, box, html("bdi", {}, clip(box.value)))),
        );
      }
      for (const box of boxes) box.checked = inUse.includes(box.value);
      framed.element.hidden = names.length === 0;
    },
  };
}
