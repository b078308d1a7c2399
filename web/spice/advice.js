// The service's advice names options of the API. On the page, it should name the controls.
// Advice that is not listed here is shown as it came.

const MENUS = "the menus over the columns";

/** @type {[RegExp, string][]} */
const REWORDINGS = [
  [/set skip_bad_rows=true/, "tick “Skip rows that cannot be read”"],
  [/Leave out skip_bad_rows/, "Untick “Skip rows that cannot be read”"],
  [/([Ss]et) negative to true/, "$1 “Values may be negative”"],
  [/Give decimal=point or decimal=comma/, "Choose the “Decimal mark”"],
  [/give decimal=(point|comma)/, "choose the $1 as the “Decimal mark”"],
  [/in header_line/, "under “Line of the header”"],
  [/give the charset in Content-Type/, "save it as UTF-8"],
  [/, or name its encoding in Content-Type[^.]*/, ""],
  [/with columns\.\w+, or in the query with [^.]*/, `with ${MENUS}`],
  [/with (points|cost)=NAME[^.]*/, `with ${MENUS}`],
  [/give ignore=NAME/, "set its role to Ignored"],
  [/give cost=NAME/, "set its role to Cost"],
  [/list it in resources( with the others)?/, "set its role to Resource"],
];

/** @param {string} detail */
export const inPageWords = (detail) =>
  REWORDINGS.reduce((text, [advice, words]) => text.replace(advice, words), detail);
