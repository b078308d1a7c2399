// A request as a command for a POSIX shell.
import { addressOf } from "./api.js";

/** Linux refuses an argument of 128 KiB, and a character takes up to 3 bytes. */
const LONGEST_ARGUMENT = 40_000;

/** @param {string} text */
const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/** A terminal would act on a pasted DEL, which JSON may leave bare. @param {string} control */
const escaped = (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** @param {import("./api.js").Request} request @param {string} base the page's address */
export function curlCommand(request, base) {
  const curl = `curl -s ${quote(new URL(addressOf(request), base).href)}`;
  if (request.file) return `${curl} --data-binary ${quote(`@./${request.file.name}`)}`;
  const body = JSON.stringify(request.json).replace(/\p{Cc}/gu, escaped);
  if (body.length <= LONGEST_ARGUMENT) return `${curl} -d ${quote(body)}`;
  return `${curl} --data-binary @- <<'END'\n${body}\nEND`;
}
