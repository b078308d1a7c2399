// Draws a picture at the width that it really has, so that its text keeps its size on a phone.
import { fill, html } from "../core/dom.js";

const dark = matchMedia("(prefers-color-scheme: dark)");

/** @param {(width: number) => import("../core/dom.js").Child} draw */
export function figure(draw) {
  const element = html("div", { class: "figure" });
  let width = 0;
  const redraw = () => fill(element, draw(width));
  const observer = new ResizeObserver(() => {
    if (element.isConnected) dark.addEventListener("change", redraw);
    else dark.removeEventListener("change", redraw);
    if (element.clientWidth === 0 || element.clientWidth === width) return;
    width = element.clientWidth;
    // Drawing changes the height, which an observer may not do to what it observes.
    requestAnimationFrame(redraw);
  });
  observer.observe(element);
  return element;
}
