// Turns what was typed into request values. Whatever is not understood here is passed on as
// text, so that the service says what is wrong with it. An empty field is "not given".
import { Problem } from "./api.js";

/** A point before three digits parts thousands in much of the world, and decimals in the rest. */
const AMBIGUOUS = /(?<![\d.])[1-9]\d{0,2}\.\d{3}(?![\d.e])/gi;

/** @param {string} text */
export const optional = (text) => text.trim() || undefined;

/** 1000000, 1,000,000, 1.000.000, 1e6 or 10^6. @param {string} text */
export function integer(text) {
  const typed = text.normalize("NFKC").trim();
  const grouped = /^\d{1,3}(([, '’_]\d{3})+|(\.\d{3}){2,})$/.test(typed);
  const plain = grouped ? typed.replace(/\D/g, "") : typed.replace(/^10\^/, "1e");
  const isNumber = /^-?\d+(\.\d+)?(e\d+)?$/i.test(plain) && Number.isFinite(Number(plain));
  return isNumber ? Number(plain) : optional(text);
}

/** Asks what a number such as 1.000 means. @param {import("./form.js").Form} form @param {string[]} names */
export function refuseAmbiguous(form, ...names) {
  for (const name of names) {
    const text = form.get(name).normalize("NFKC");
    const [typed] = text.match(AMBIGUOUS) ?? [];
    if (!typed) continue;
    const readings = [
      (/** @type {string} */ number) => number.replace(".", ""),
      (/** @type {string} */ number) => String(Number(number)),
    ];
    const fixes = readings.map((read) => ({
      title: `I mean ${read(typed)}`,
      settings: { [name]: text.replace(AMBIGUOUS, (number) => unambiguous(read(number))) },
    }));
    const reason = `“${typed}” could be ${readings[0](typed)} or ${readings[1](typed)}. Which do you mean?`;
    throw new Problem(reason, `/${name.replaceAll(".", "/")}`, fixes);
  }
}

/** 1.125 as 1.1250, so that it is not asked about again. @param {string} number */
const unambiguous = (number) => number.replace(AMBIGUOUS, (found) => `${found}0`);

/** Items between commas or spaces. @param {string} text */
export const items = (text) => text.split(/[\s,]+/).filter(Boolean);

/** The lines that are not blank, trimmed. @param {string} text */
export const lines = (text) => text.split("\n").flatMap((line) => optional(line) ?? []);

/** @template T @param {T[]} list */
export const unlessEmpty = (list) => (list.length > 0 ? list : undefined);

/** The object, unless none of its members is given. @template {object} T @param {T} members */
export const unlessBlank = (members) =>
  Object.values(members).some((member) => member !== undefined) ? members : undefined;
