// Turns what was typed into request values. Whatever is not understood here is passed on as
// text, so that the service says what is wrong with it. An empty field is "not given".
import { Problem } from "./api.js";

/** A point before three digits parts thousands in much of the world, and decimals in the rest. */
const AMBIGUOUS = /(?<![\d.])[1-9]\d{0,2}\.\d{3}(?![\d.e])/gi;
const GROUPED = /^\d{1,3}(([, '’_]\d{3})+|(\.\d{3}){2,})$/;

/** @param {string} text */
export const optional = (text) => text.trim() || undefined;

/** 1000000, 1,000,000, 1.000.000, 1e6 or 10^6. @param {string} text */
export function integer(text) {
  const typed = text.normalize("NFKC").trim();
  const plain = GROUPED.test(typed) ? typed.replace(/\D/g, "") : typed.replace(/^10\^/, "1e");
  const isNumber = /^-?\d+(\.\d+)?(e\d+)?$/i.test(plain) && Number.isFinite(Number(plain));
  return isNumber ? Number(plain) : optional(text);
}

/** As the service reads it, but 0,6 is 0.6 and 1,000 is 1000. @param {string} text */
export function fraction(text) {
  if (/^\s*(\d+,\d\d?|0,\d+) ?%?\s*$/.test(text)) return text.trim().replace(",", ".");
  return GROUPED.test(text.trim()) ? text.replace(/\D/g, "") : optional(text);
}

/**
 * If a text holds a number such as 1.000: that number, and the text under each reading.
 * @param {string} text
 */
export function ambiguity(text) {
  const plain = text.normalize("NFKC");
  const [typed] = plain.match(AMBIGUOUS) ?? [];
  if (!typed) return null;
  const reading = (/** @type {(number: string) => string} */ read) => ({
    number: read(typed),
    // 1.125 becomes 1.1250, so that it is not asked about again.
    text: plain.replace(AMBIGUOUS, (number) => read(number).replace(AMBIGUOUS, "$&0")),
  });
  const thousands = reading((number) => number.replace(".", ""));
  return { typed, thousands, decimal: reading((number) => String(Number(number))) };
}

/** The fix that takes one reading. @param {string} name @param {{number: string, text: string}} reading */
export const meaning = (name, { number, text }) => ({
  title: `I mean ${number}`,
  settings: { [name]: text },
});

/** Asks what a number such as 1.000 means. @param {import("./form.js").Form} form @param {string[]} names */
export function refuseAmbiguous(form, ...names) {
  for (const name of names) {
    const doubt = ambiguity(form.get(name));
    if (!doubt) continue;
    const { typed, thousands, decimal } = doubt;
    const reason = `“${typed}” could be ${thousands.number} or ${decimal.number}. Which do you mean?`;
    const fixes = [meaning(name, thousands), meaning(name, decimal)];
    throw new Problem(reason, `/${name.replaceAll(".", "/")}`, fixes);
  }
}

/** Items between commas or spaces. @param {string} text */
export const items = (text) => text.split(/[\s,]+/).filter(Boolean);

/** The lines that are not blank, trimmed. @param {string} text */
export const lines = (text) => text.split("\n").flatMap((line) => optional(line) ?? []);

/** @template T @param {T[]} list */
export const unlessEmpty = (list) => (list.length > 0 ? list : undefined);

/** The object, unless none of its members is given. @template {object} T @param {T} members */
export const unlessBlank = (members) =>
  Object.values(members).some((member) => member !== undefined) ? members : undefined;
