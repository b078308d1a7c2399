// Pricing cards: which requests fill which panels.
import { linesField } from "../core/fields.js";
import { Form } from "../core/form.js";
import { cautions } from "../core/layout.js";
import { Panel } from "../core/panel.js";
import { lines } from "../core/parse.js";
import { puzzlePage } from "../core/puzzle.js";
import { cardsView } from "./cards.js";
import { quotesView, tradesView } from "./market.js";
import { readingView } from "./reading.js";
import { roleEditor } from "./roles.js";
import {
  fitOptions,
  fitSettings,
  guessOf,
  spiceRequest,
  tableSettings,
  tradesOf,
} from "./settings.js";
import { Source } from "./source.js";
import { valuesView } from "./values.js";

/** @import { Fit } from "./types.js" */

const RULES = `Each card costs some resources and gives some points, but the box never says what a
resource is worth. Find the values that explain the points best, and the bargains and the duds
stand out.`;

const VILLAGE = `Card,Wood,Clay,Stone,Gold,VP
Hut,2,1,,,3
Well,,,2,,5
Barn,4,2,,,6
Mill,2,1,1,,6
Chapel,,,2,1,9
Market,2,1,,2,12
Tower,,,4,,10
Castle,2,1,3,2,17`;

const EXAMPLES = {
  "Century: Spice Road": {},
  "Century’s hidden rule": { "bonuses.variety": "true", quotes: "YRGB\nBBBBBB" },
  "A list that leaves values open": { table: VILLAGE },
};

const AWAITED =
  "This link’s table was too large to travel with it. Paste it, or drop its file here.";

export function spice() {
  const form = new Form();
  form.notices.places = { unsettled: null }; // the fit gives it as a refusal, beside its field
  const source = new Source(form, () => {
    forgetAnswers();
    roles.clear();
    form.set({ roles: "", where: "", "columns.rewards": "" });
  });
  const roles = roleEditor(form);
  const [fitFields, tableFields] = [fitSettings(form), tableSettings(form)];
  const costs = linesField("quotes", "Its cost", {
    placeholder: "YYRG, or 2 wood + 1 clay",
    hint: "One card on each line.",
  });
  const offers = linesField("trades", "What you give > what you get", {
    placeholder: "such as YY > G",
    hint: "One trade on each line. For Century, none means its own merchant cards.",
  });

  const reading = new Panel(form, "How the table was read", readingView, roles.element);
  const fit = new Panel(
    form,
    "The values",
    (/** @type {Fit} */ answer) => [valuesView(answer), cardsView(answer)],
    null,
    { parts: { cards: "CSV of the cards", values: "CSV of the values" } },
  );
  const quotes = new Panel(form, "Price a new card", quotesView, form.add(costs), {
    parts: { quotes: "CSV" },
  });
  const trades = new Panel(form, "Rank the trades", tradesView, form.add(offers), {
    parts: { trades: "CSV" },
  });
  reading.followers = [fit];
  fit.followers = [quotes, trades];

  /** @param {object} options */
  const post = (options) => spiceRequest(form, source, options);

  /** Another deck's answers would mislead, even in grey. */
  function forgetAnswers() {
    for (const panel of [reading, fit, quotes, trades]) panel.say(null);
  }

  /** Whether there are cards to fit. */
  async function readCards() {
    reading.element.hidden = tableFields.hidden = source.isCentury || source.awaited;
    if (source.awaited) {
      forgetAnswers();
      fit.say(cautions([AWAITED]));
      return false;
    }
    if (source.isCentury) {
      reading.say(null);
      return true;
    }
    const preview = await reading.ask(() => post({ preview: true }));
    if (!preview) return false;
    roles.show(preview);
    return true;
  }

  function appraise() {
    const brief = (/** @type {object} */ options) =>
      post({ ...fitOptions(form), per_card: false, ...options });
    const wanted = lines(form.get("quotes"));
    if (wanted.length > 0) quotes.ask(() => brief({ quotes: wanted }));
    else quotes.say(null);
    if (form.get("trades").trim()) trades.ask(() => brief({ trades: tradesOf(form) }));
    else if (source.isCentury) trades.ask(() => brief({ trades: "century" }));
    else trades.say(null);
  }

  const page = puzzlePage({
    name: "spice",
    label: "Spice",
    title: "What is a spice worth?",
    rules: RULES,
    examples: EXAMPLES,
    form,
    settings: [source.element, fitFields, tableFields],
    panels: [reading, fit, quotes, trades],
    async solve() {
      source.refresh();
      if (!(await readCards())) return;
      if (await fit.ask(() => post({ ...fitOptions(form), guess: guessOf(form) }))) appraise();
    },
  });
  source.acceptDropsOn(page.element);
  return page;
}
