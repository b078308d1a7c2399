// Puts each problem and warning beside the control that it concerns, or else in its panel, with a
// button for each fix. What several panels report is shown once. A problem opens the fold around
// its control; a warning waits in its panel until the user opens that fold.
import { button, fill, html } from "./dom.js";
import { unfold } from "./fields.js";

/** @import { Fix } from "./api.js" */
/** @import { Field } from "./fields.js" */
/** @typedef {{reason: string, pointer?: string, fixes?: Fix[], code?: string}} Notice */
/**
 * What one panel has to say.
 * @typedef {{notices: Notice[], isProblem: boolean, request: object}} Report
 */

/** A warning with more fixes than this shows the likeliest, and folds the rest away. */
const MOST_FIXES_IN_SIGHT = 3;

/** Stands at the foot of the screen while a problem is out of sight. */
export const reminder = html("aside", { class: "reminder", "aria-label": "Problem", hidden: true });

/** @type {Map<Element, boolean>} whether each problem on the page is in sight */
const inSight = new Map();
const watcher = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries)
    if (inSight.has(target)) inSight.set(target, isIntersecting);
  remind();
});

/** Brings the reminder up to date. */
export function remind() {
  const shown = [...inSight.keys()].filter(
    (problem) => problem.checkVisibility() || isFolded(problem),
  );
  reminder.hidden = shown.length === 0 || shown.some((problem) => inSight.get(problem));
  if (reminder.hidden) return fill(reminder);
  const show = () => {
    const field = shown[0].closest(".field");
    unfold(shown[0]);
    /** @type {HTMLElement | null | undefined} */
    const control = field?.querySelector("input, select, textarea");
    control?.focus({ preventScroll: true });
    shown[0].scrollIntoView({ block: "center" });
  };
  fill(reminder, html("p", {}, shown[0].textContent), button("Show", show));
}

/** @param {Element} [element] */
const isFolded = (element) => element?.isConnected && !!element.closest("details:not([open])");

/** Scrolls to a problem, unless that would take the user from the control in use. @param {Element} place */
function reveal(place) {
  const whole = place.closest(".field") ?? place;
  const active = document.activeElement;
  if (active?.matches("input, select, textarea") && !whole.contains(active)) {
    const [one, other] = [active.getBoundingClientRect(), whole.getBoundingClientRect()];
    const span = Math.max(one.bottom, other.bottom) - Math.min(one.top, other.top);
    if (span > (visualViewport?.height ?? innerHeight)) return;
  }
  whole.scrollIntoView({ block: "nearest" });
  place.firstElementChild?.scrollIntoView({ block: "nearest" });
}

export class Notices {
  /** @type {Map<HTMLElement, Report>} by the place that its panel has for notices */
  #reports = new Map();
  /** @type {Map<HTMLElement, {key: string, field?: Field}>} what each place shows */
  #shown = new Map();
  /** No part of the page: a remark whose control is not there is not shown. */
  #nowhere = html("div");
  #form;
  /** For a warning's code, its control's pointer, or null to leave it out. @type {Record<string, string | null>} */
  places = {};

  /** @param {import("./form.js").Form} form */
  constructor(form) {
    this.#form = form;
    document.addEventListener("toggle", () => this.#update(), { capture: true });
  }

  /** Replaces what the form itself has to say of its fields. @param {Notice[]} notices */
  remark(notices) {
    this.report(
      this.#nowhere,
      notices.length > 0 ? { notices, isProblem: false, request: {} } : null,
    );
  }

  /** Replaces what a panel has to say. @param {HTMLElement} home @param {Report | null} report */
  report(home, report) {
    if (report) this.#reports.set(home, report);
    else if (!this.#reports.delete(home)) return;
    this.#update();
  }

  #update() {
    const wanted = this.#arrange();
    for (const [place, { field }] of this.#shown)
      if (!wanted.has(place)) this.#draw(place, field, []);
    for (const [place, { field, entries }] of wanted) this.#draw(place, field, entries);
    remind();
  }

  #arrange() {
    /** @type {Map<HTMLElement, {field?: Field, entries: [Notice, Report][]}>} */
    const wanted = new Map();
    const said = new Set();
    const problemsFirst = [...this.#reports].sort(
      ([, one], [, other]) => Number(other.isProblem) - Number(one.isProblem),
    );
    for (const [home, report] of problemsFirst) {
      for (const notice of report.notices) {
        const pointer = notice.pointer ?? this.places[notice.code ?? ""];
        const key = `${report.isProblem} ${notice.reason}`;
        if (pointer === null || said.has(key)) continue;
        said.add(key);
        const own = this.#form.fieldAt(pointer ?? "");
        const waits = !report.isProblem && home !== this.#nowhere && isFolded(own?.element);
        const field = waits ? undefined : own;
        const place = field?.notices ?? home;
        const entries = wanted.get(place)?.entries ?? [];
        wanted.set(place, { field, entries: [...entries, [notice, report]] });
      }
    }
    return wanted;
  }

  /** @param {HTMLElement} place @param {Field | undefined} field @param {[Notice, Report][]} entries */
  #draw(place, field, entries) {
    const items = entries.map(([{ reason, fixes = [] }, { isProblem, request }]) => ({
      reason,
      isProblem,
      offers: fixes.flatMap((fix) => {
        const settings = this.#form.settingsFor(fix, request);
        return settings ? [{ title: fix.title, settings }] : [];
      }),
    }));
    // Drawing the same again would take the focus away, and be read out twice.
    const key = JSON.stringify(items);
    if (this.#shown.get(place)?.key === key) return;
    if (entries.length > 0) this.#shown.set(place, { key, field });
    else this.#shown.delete(place);
    for (const old of place.querySelectorAll(".reason")) {
      watcher.unobserve(old);
      inSight.delete(old);
    }
    fill(
      place,
      items.map((item) => this.#view(item, place)),
    );
    const hasProblem = items.some(({ isProblem }) => isProblem);
    field?.markInvalid?.(hasProblem);
    if (!hasProblem) return;
    unfold(place);
    reveal(place);
  }

  /**
   * @param {{reason: string, isProblem: boolean, offers: {title: string, settings: Record<string, string>}[]}} item
   * @param {HTMLElement} place keeps the focus when a button goes
   */
  #view({ reason, isProblem, offers }, place) {
    const words = html("p", { class: "reason" }, reason);
    if (isProblem) {
      inSight.set(words, true);
      watcher.observe(words);
    }
    const buttons = offers.map(({ title, settings }) =>
      button(title, () => {
        place.tabIndex = -1;
        place.focus({ preventScroll: true });
        this.#form.apply(settings);
      }),
    );
    const rest = isProblem || buttons.length <= MOST_FIXES_IN_SIGHT ? [] : buttons.splice(1);
    const row = (/** @type {Element[]} */ some) => html("div", { class: "actions" }, some);
    return html("div", { class: isProblem ? "problem" : "warning" }, words, [
      buttons.length > 0 && row(buttons),
      rest.length > 0 &&
        html("details", {}, html("summary", {}, `${rest.length} more choices`), row(rest)),
    ]);
  }
}
