// Pricing cards: which requests fill which panels, in the order of a designer's work.
import { Form } from "../core/form.js";
import { clip } from "../core/format.js";
import { cautions } from "../core/layout.js";
import { Panel } from "../core/panel.js";
import { puzzlePage } from "../core/puzzle.js";
import { EXAMPLES } from "./examples.js";
import { panelOptions } from "./extras.js";
import { marketPanels } from "./market.js";
import { readingPanel } from "./reading.js";
import { repairsView } from "./repairs.js";
import { asFitted, fitOptions, guessOf, isOn, spiceRequest, withOptions } from "./requests.js";
import { ruleView } from "./rule.js";
import { fitSettings, stepField } from "./settings.js";
import { sheetPanel } from "./sheet.js";
import { Source } from "./source.js";
import { Succession } from "./succession.js";
import { valuesView } from "./values.js";
import { WARNING_PLACES } from "./warnings.js";

/** @import { Request } from "../core/api.js" */
/** @import { Fit } from "./types.js" */

const RULES = `Each card costs some resources and gives some points, but the box never says what a
resource is worth. Find the values that explain the points best, and the bargains and the duds
stand out.`;

const WORST_SHOWN = 5;

/** @param {string} file its name, if it was one */
const awaitedWords = (file) =>
  file
    ? `This link’s file, “${clip(file)}”, was too large to travel with it. Drop it here.`
    : "This link’s table was too large to travel with it. Paste it, or drop its file here.";

/** @param {() => void} comeForward shows this tab, for a file that is dropped on another */
export function spice(comeForward) {
  const form = new Form();
  form.notices.places = WARNING_PLACES;
  const source = new Source(form);
  const succession = new Succession(form, source);
  const settings = fitSettings(form);
  const reading = readingPanel(form, source);

  const lookForRules = () => {
    rule.element.focus({ preventScroll: true });
    form.apply({ discover: "true" });
  };
  const showRule = (/** @type {Fit} */ fit) => {
    for (const { element } of later) element.hidden = false;
    return ruleView(fit, lookForRules);
  };
  const isOfSearch = (/** @type {string} */ code) => code === "discovery_cut_short";
  const { send, ...options } = panelOptions(["discover", "step"], isOfSearch);
  const rule = new Panel(form, "The rule", showRule, null, {
    ...options,
    send: reading.claiming(send),
    parts: { values: "CSV" },
  });
  const values = new Panel(form, "The values", valuesView, form.add(stepField()), {
    ...panelOptions(["tolerance"], (code) => !reading.warnsOf(code)),
    parts: { values: "CSV" },
  });
  const worst = new Panel(form, "Cards to mend", repairsView, null, {
    ...panelOptions(["repairs"]),
    parts: { cards: "CSV" },
  });
  const { quotes, designs, trades } = marketPanels(form);
  const sheet = sheetPanel(form);
  const later = [values, worst, quotes.panel, designs.panel, sheet, trades.panel];
  reading.panel.followers = [rule];
  rule.followers = later;
  worst.element.classList.add("worst");

  /** Another deck's answers would mislead, even in grey. */
  function forgetAnswers() {
    reading.clear();
    for (const panel of [rule, ...later]) panel.say(null);
    for (const { element } of later) element.hidden = true;
  }

  function startAfresh() {
    forgetAnswers();
    for (const fold of page.element.querySelectorAll("details")) fold.open = false;
  }

  /** @param {Request} fitted asks for the fit outright @param {Fit} fit */
  function follow(fitted, fit) {
    const found = fit.discovered?.length ? Object.keys(fit.bonuses ?? {}) : [];
    values.ask(() => withOptions(fitted, { tolerance: "auto", guess: guessOf(form, found) }));
    const listing = withOptions(fitted, { per_card: undefined });
    worst.ask(() => withOptions(listing, { sort: "surplus", top: WORST_SHOWN, repairs: true }));
    for (const { ask } of [quotes, designs, trades]) ask(fitted, fit);
    sheet.ask(listing);
  }

  function ruleRequest() {
    const options = fitOptions(form);
    settings.place(options.bonuses);
    const discover = isOn(form, "discover");
    return spiceRequest(form, source, { ...options, discover, per_card: false });
  }

  let turns = 0;
  /** @type {unknown} the cards that the answers are about */
  let answered;
  async function solve() {
    const turn = ++turns;
    const isCurrent = () => turn === turns;
    source.refresh();
    if (answered !== source.identity && !source.change) forgetAnswers();
    answered = source.identity;
    if (source.change) {
      if (source.change !== "edited") reading.panel.suspend();
      return succession.follow(isCurrent, startAfresh); // which asks again
    }
    reading.panel.element.hidden = source.isCentury || source.awaited;
    succession.remember();
    if (source.awaited) {
      forgetAnswers();
      return rule.say(cautions([awaitedWords(form.get("file"))]));
    }
    if (source.isCentury) reading.clear();
    else {
      const preview = await reading.ask();
      if (!preview || !isCurrent()) return;
      succession.remember(preview);
    }
    /** @type {Request | undefined} */
    let request;
    const fit = await rule.ask(() => {
      request = ruleRequest();
      return request;
    });
    if (!fit || !request || !isCurrent()) return;
    reading.learn(fit, request);
    follow(asFitted(request, fit), fit);
  }

  forgetAnswers();
  const page = puzzlePage({
    name: "spice",
    label: "Spice",
    title: "What is a spice worth?",
    rules: RULES,
    examples: EXAMPLES,
    form,
    settings: settings.element,
    panels: [reading.panel, rule, ...later],
    solve,
  });
  page.element.querySelector("header")?.after(source.element);
  source.acceptDrops(comeForward);
  return page;
}
