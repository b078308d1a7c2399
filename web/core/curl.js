// A request as a command for a POSIX shell.

/** Linux refuses an argument of 128 KiB, and a character takes up to 3 bytes. */
const LONGEST_ARGUMENT = 40_000;

/** @param {string} text */
const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/** @param {import("./api.js").Request} request @param {string} base the page's address */
export function curlCommand(request, base) {
  const curl = `curl -s ${quote(new URL(request.path, base).href)}`;
  if ("file" in request) return `${curl} --data-binary ${quote(`@./${request.file.name}`)}`;
  const body = JSON.stringify(request.json);
  if (body.length <= LONGEST_ARGUMENT) return `${curl} -d ${quote(body)}`;
  return `${curl} --data-binary @- <<'END'\n${body}\nEND`;
}
