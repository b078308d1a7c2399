// Turns what was typed into request values. Whatever is not understood here is passed on as
// text, so that the service says what is wrong with it. An empty field is "not given".

/** @param {string} text */
export const optional = (text) => text.trim() || undefined;

/** 1000000, 1,000,000, 1e6 or 10^6. @param {string} text */
export function integer(text) {
  const typed = text.normalize("NFKC").trim();
  const grouped = /^\d{1,3}([, ]\d{3})+$/.test(typed);
  const plain = grouped ? typed.replace(/\D/g, "") : typed.replace(/^10\^/, "1e");
  const isNumber = /^-?\d+(\.\d+)?(e\d+)?$/i.test(plain) && Number.isFinite(Number(plain));
  return isNumber ? Number(plain) : optional(text);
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
