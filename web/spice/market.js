// What the values say of cards not yet printed, and of trades: three panels with their controls.
import { html } from "../core/dom.js";
import { linesField, textField } from "../core/fields.js";
import { exactly, signed } from "../core/format.js";
import { note, sideBySide } from "../core/layout.js";
import { Panel } from "../core/panel.js";
import { fraction, integer, lines, refuseAmbiguous, unlessEmpty } from "../core/parse.js";
import { largestFirst, table } from "../core/table.js";
import { panelOptions } from "./extras.js";
import { tradesOf, withOptions } from "./requests.js";
import { amount, areSpices, costView, rangeText, spanText, tagsOf, tagsView } from "./terms.js";
import { ticksField } from "./ticks.js";

/** @import { Request } from "../core/api.js" */
/** @import { Form } from "../core/form.js" */
/** @import { Designs, Fit, Quotes, Spanned, Trades } from "./types.js" */

const DESIGNS_SHOWN = 6;

/** @param {Spanned} number */
function withRange(number) {
  const range = rangeText(number) || spanText(number);
  return [html("b", {}, exactly(number)), range && html("small", { class: "under" }, ` ${range}`)];
}

/** @param {Quotes} answer */
const quotesView = ({ quotes, resources }) =>
  table("Fair points", quotes, [
    { title: "Cost", cell: ({ cost, tags }) => [costView(cost, resources), tagsView(tags)] },
    { title: "Fair points", kind: "number", cell: ({ fair_points }) => withRange(fair_points) },
  ]);

/** @param {Designs} answer */
function designsView({ designs, resources }) {
  if (designs.length === 0) return html("p", {}, "Every cost of that size is on a card already.");
  return table("New cards", designs, [
    { title: "A cost that no card has", cell: ({ cost }) => costView(cost, resources) },
    { title: "Worth", kind: "number", cell: ({ worth }) => html("b", {}, amount(worth)) },
    {
      title: "Surplus",
      kind: "number",
      cell: ({ surplus }) => (surplus === 0 ? "fair" : amount(surplus, signed)),
    },
  ]);
}

/** @param {Trades} answer */
function tradesView({ trades, resources }) {
  /** @type {Parameters<typeof table<Trades["trades"][0]>>[2]} */
  const columns = [
    { title: "Give", cell: ({ give }) => costView(give, resources) },
    { title: "Get", cell: ({ get }) => costView(get, resources) },
    {
      title: "Gain",
      kind: "number",
      cell: ({ gain }) => withRange(gain),
      ...largestFirst(({ gain }) => gain.value ?? 0),
    },
  ];
  return table("The trades", trades, columns, { sortedBy: "Gain" });
}

/** Shows how to write a cost in this deck's resources. @param {{element?: HTMLElement}} field @param {string} cost */
const suggest = ({ element }, cost) =>
  element?.querySelector("textarea")?.setAttribute("placeholder", `such as ${cost}`);

/** @param {Form} form */
function quotePanel(form) {
  const costs = linesField("quotes", "Its cost", { hint: "One card on each line." });
  const tags = ticksField("quote_tags", "Its tags");
  /** @type {string[]} */
  let known = [];
  // A fix spells a quote out as counts, to add a tag. The line that was typed gets that tag.
  form.adapt("quotes", (quotes = []) => {
    const typed = lines(form.get("quotes")).slice(0, quotes.length);
    const mended = typed.map((line, index) => {
      const isAdded = (/** @type {string} */ tag) =>
        Object.hasOwn(quotes[index], tag) && !tags.ticked().includes(tag) && !line.includes(tag);
      return [line, ...known.filter(isAdded)].join(" + ");
    });
    return { quotes: mended.join("\n") };
  });
  const controls = html("div", { class: "asking" }, form.add(costs), form.add(tags));
  const panel = new Panel(form, "Price a new card", quotesView, controls, {
    ...panelOptions(["tolerance"], (code) => code === "untagged_quote"),
    parts: { quotes: "CSV" },
  });
  /** @param {Request} request @param {Fit} fit */
  function ask(request, fit) {
    const [first, second = first] = fit.resources;
    suggest(costs, areSpices(fit.resources) ? "YYRG" : `2 ${first} + 1 ${second}`);
    known = tagsOf(fit);
    tags.offer(known);
    const quotes = lines(form.get("quotes")).map((cost) => [cost, ...tags.ticked()].join(" + "));
    if (quotes.length === 0)
      panel.say(note("Type a cost, and see how many points it should give."));
    else panel.ask(() => withOptions(request, { quotes, tolerance: "auto" }));
  }
  return { panel, ask };
}

/** @param {Form} form */
function designPanel(form) {
  const tags = ticksField("design.tags", "With the tags");
  const controls = html("div", { class: "asking" }, [
    sideBySide(
      form.add(textField("design.points", "Points to give", { placeholder: "such as 12" })),
      form.add(textField("design.max_units", "Most units to pay", { placeholder: "as now" })),
    ),
    form.add(tags),
  ]);
  const panel = new Panel(form, "Design new cards", designsView, controls, {
    ...panelOptions([], (code) => code === "untagged_design"),
    parts: { designs: "CSV" },
  });
  /** @param {Request} request @param {Fit} fit */
  function ask(request, fit) {
    const points = fraction(form.get("design.points"));
    tags.offer(points ? tagsOf(fit) : []);
    if (!points)
      return panel.say(note("Type the points, and see new costs that are worth as much."));
    const design = {
      points,
      max_units: integer(form.get("design.max_units")),
      count: DESIGNS_SHOWN,
      tags: unlessEmpty(tags.ticked()),
    };

    panel.ask(() => {
      refuseAmbiguous(form, "design.points", "design.max_units");
      return withOptions(request, { design });
    });
  }
  return { panel, ask };
}

/** @param {Form} form */
function tradePanel(form) {
  const offers = linesField("trades", "What you give > what you get", {
    hint: "One trade on each line.",
  });
  form.adapt("trades", (trades = []) => ({
    trades: lines(form.get("trades")).slice(0, trades.length).join("\n"),
  }));
  const controls = html("div", { class: "asking" }, form.add(offers));
  const render = (/** @type {Trades} */ answer) => [
    !form.get("trades").trim() && note("Century’s own merchant cards, until you type others."),
    tradesView(answer),
  ];
  const panel = new Panel(form, "Rank the trades", render, controls, {
    ...panelOptions([], (code) => code === "upgrades_left_out"),
    parts: { trades: "CSV" },
  });
  /** @param {Request} request @param {Fit} fit */
  function ask(request, fit) {
    const [first, second = first] = fit.resources;
    suggest(offers, areSpices(fit.resources) ? "YY > G" : `2 ${first} > 1 ${second}`);
    const ranked = (/** @type {unknown} */ trades) =>
      withOptions(request, { trades, sort: "surplus" });
    if (form.get("trades").trim()) panel.ask(() => ranked(tradesOf(form)));
    else if (fit.read) panel.say(note("Type some trades, and see which of them gains most."));
    else panel.ask(() => ranked("century"));
  }
  return { panel, ask };
}

/** @param {Form} form */
export const marketPanels = (form) => ({
  quotes: quotePanel(form),
  designs: designPanel(form),
  trades: tradePanel(form),
});
