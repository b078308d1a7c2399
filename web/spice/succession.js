// What becomes of the settings when the user gives other cards. Another version of the same deck
// keeps them, with each role under its column's name. Another deck starts afresh. That is a guess,
// so the page says which it took them for, and offers the other.
import { Problem, send } from "../core/api.js";
import { button } from "../core/dom.js";
import { clip, series } from "../core/format.js";
import { choicesOf, followNames, movedTo, settingsFor } from "./columns.js";
import { LAYOUT_SETTINGS, layoutOptions, tableRequest } from "./requests.js";
import { SOURCE_SETTINGS } from "./source.js";

/** @import { Form } from "../core/form.js" */
/** @import { Source } from "./source.js" */
/** @import { Preview } from "./types.js" */
/** @typedef {Record<string, string>} Settings */
/** @typedef {{identity: unknown, name: string, settings: Settings, preview: Preview | null}} Deck */
/** @typedef {{preview: Preview | null, layout: Settings}} Look */

/** @typedef {{settings: Settings, remark?: import("../core/dom.js").Child, isOther?: boolean}} Outcome */

const FRESH = { discover: "true" };

/** @param {Settings} settings */
const asForm = (settings) => ({ get: (/** @type {string} */ name) => settings[name] ?? "" });

/** @param {Settings} settings @param {(name: string) => boolean} wanted */
const only = (settings, wanted) =>
  Object.fromEntries(Object.entries(settings).filter(([name]) => wanted(name)));

/** @param {string} name */
const stemOf = (name) => name.replace(/( ?\(\d+\))?\.\w+$/, "");

/** "cards (2).xlsx" is another download of "cards.csv". @param {string} one @param {string} other */
const sameName = (one, other) => stemOf(one) === stemOf(other);

/** @param {Deck} deck @param {string} name @param {Preview | null} after */
function isSameDeck({ name: earlier, preview: before }, name, after) {
  const sameFile = !["", "pasted"].includes(stemOf(name)) && sameName(name, earlier);
  if (!before || !after) return sameFile;
  const { columns } = before.read;
  const shared = columns
    .map((_, from) => [from, movedTo(from, columns, after.read.columns)])
    .filter(([, to]) => to >= 0);
  const stays = (/** @type {Preview["rows"][0]} */ { cells }) =>
    after.rows.some((row) => shared.every(([from, to]) => row.cells[to] === cells[from]));
  const sameCards = 2 * before.rows.filter(stays).length > before.rows.length;
  return 2 * shared.length > columns.length && (sameFile || sameCards);
}

/** @param {string[]} names @param {string[]} others @param {string} heading */
function missingFrom(names, others, heading) {
  const missing = names.filter((_, index) => movedTo(index, names, others) < 0);
  return missing.length > 0 && `${heading}: ${series(missing.map((name) => `“${clip(name)}”`))}. `;
}

/**
 * A deck's settings, for the table that was looked at.
 * @param {Deck} deck @param {Look} look @param {boolean} [isTyped] whether the change was typed
 */
function carried({ settings, preview }, look, isTyped) {
  const rest = { ...only(settings, (name) => !LAYOUT_SETTINGS.includes(name)), ...look.layout };
  // Roles by position mean nothing without the columns that they were given for.
  if (!preview) return only(rest, (name) => name !== "roles");
  const after = look.preview?.read ?? preview.read;
  const choices = followNames(choicesOf(asForm(settings)), preview.read.columns, after, isTyped);
  /** @type {Settings} */
  const all = { ...rest, ...settingsFor(choices) };
  return only(all, (name) => all[name] !== "");
}

export class Succession {
  /** The latest cards that had settings of their own. @type {Deck | null} */
  #deck = null;
  /** Settings that were edited after the cards changed, and so are meant for these. */
  #edited = new Set();
  #form;
  #source;

  /** @param {Form} form @param {Source} source */
  constructor(form, source) {
    this.#form = form;
    this.#source = source;
    form.onEdit = (name) => source.change && this.#edited.add(name);
  }

  /** Notes the cards and their settings. @param {Preview | null} [preview] */
  remember(preview) {
    const { identity, isCentury } = this.#source;
    const settings = this.#settings();
    this.#edited.clear();
    if (isCentury && Object.keys(settings).length === 0) return;
    const known = this.#deck?.identity === identity ? this.#deck.preview : null;
    this.#deck = { identity, name: this.#form.get("file"), settings, preview: preview ?? known };
  }

  /**
   * Suits the settings to the change of cards.
   * @param {() => boolean} isCurrent whether the user has done nothing since
   * @param {() => void} onOtherDeck
   */
  async follow(isCurrent, onOtherDeck) {
    const { identity } = this.#source;
    const { settings, remark, isOther } = await this.#suit();
    if (!isCurrent() || identity !== this.#source.identity) return;
    const edited = (/** @type {string} */ name) => this.#edited.has(name);
    const wanted = {
      ...only(settings, (name) => !edited(name)),
      ...only(this.#settings(), edited),
    };
    if (isOther) onOtherDeck();
    this.#edited.clear();
    this.#source.change = null;
    if (JSON.stringify(wanted) !== JSON.stringify(this.#settings())) this.#write(wanted);
    this.#source.remark(remark);
    this.#form.onSettle(true);
  }

  /** @returns {Promise<Outcome>} */
  async #suit() {
    const { change, isCentury } = this.#source;
    const deck = this.#deck;
    if (isCentury) return { settings: {}, isOther: true };
    if (change === "edited") return { settings: await this.#afterEdit(deck) };
    const given = only(this.#settings(), (name) => change === "resheeted" && name === "sheet");
    const bare = await this.#look(given);
    /** @type {Settings} */
    const fresh = { ...FRESH, ...bare.layout };
    const name = this.#form.get("file");
    if (deck && change === "supplied") {
      const isLinked = !name || !deck.name || sameName(name, deck.name);
      return isLinked ? { settings: deck.settings } : this.#afresh(fresh, deck.settings);
    }
    if (!deck || Object.entries(deck.settings).every(([key, text]) => fresh[key] === text))
      return { settings: fresh, isOther: !deck || !isSameDeck(deck, name, bare.preview) };

    const layout = { ...deck.settings, ...given };
    const differs = LAYOUT_SETTINGS.some((key) => layout[key] !== given[key]);
    const asBefore = differs ? await this.#look(layout) : bare;
    const stillReads = asBefore.preview || !bare.preview;
    const look = stillReads && isSameDeck(deck, name, asBefore.preview) ? asBefore : bare;
    const settings = carried(deck, look);
    if (!isSameDeck(deck, name, look.preview)) return this.#afresh(fresh, settings);
    const [before, after] = [deck.preview?.read.columns, look.preview?.read.columns];
    const remark = change === "replaced" && [
      "Your settings are kept, and each role stays with its column’s name. ",
      before && after && [missingFrom(after, before, "New"), missingFrom(before, after, "Gone")],
      this.#offer("Start afresh", fresh),
    ];
    return { settings, remark };
  }

  /** @param {Deck | null} deck */
  async #afterEdit(deck) {
    const settings = this.#settings();
    if (!deck?.preview || !(settings.columns || settings.roles)) return settings;
    return carried({ ...deck, settings }, await this.#look(settings), true);
  }

  /** @param {Settings} settings @param {Settings} former */
  #afresh(settings, former) {
    const words = "These look like other cards, so their settings start afresh. ";
    const remark = [words, this.#offer("Use the settings I had", former)];
    return { settings, remark, isOther: true };
  }

  /** Reads the table with no roles given. @param {Settings} settings @returns {Promise<Look>} */
  async #look(settings) {
    const layout = only(settings, (name) => LAYOUT_SETTINGS.includes(name));
    const options = { ...layoutOptions(asForm(layout)), preview: true };
    try {
      return { layout, preview: await send(tableRequest(this.#source, options)) };
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      // The service takes a JSON file for a request if one of its keys is a request's.
      const [fix] = problem.fixes;
      const sheet = problem.pointer === "/preview" ? "#1" : fix && "set" in fix && fix.set.sheet;
      if (typeof sheet === "string" && !layout.sheet) return this.#look({ ...layout, sheet });
      return { layout, preview: null };
    }
  }

  /** @param {string} label @param {Settings} settings */
  #offer(label, settings) {
    const take = () => {
      this.#source.element.focus({ preventScroll: true });
      this.#write(settings);
      this.#source.remark(null);
      this.#form.settle();
    };
    return button(label, take, { class: "quiet" });
  }

  #settings() {
    const texts = Object.fromEntries(this.#form.question().texts);
    return only(texts, (name) => !SOURCE_SETTINGS.includes(name));
  }

  /** Replaces all the settings but the cards. @param {Settings} settings */
  #write(settings) {
    const { texts, held } = this.#form.question();
    const cards = [...texts].filter(([name]) => SOURCE_SETTINGS.includes(name));
    this.#form.restore({ texts: new Map([...cards, ...Object.entries(settings)]), held });
  }
}
