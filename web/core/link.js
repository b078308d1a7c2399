// Shared links: #puzzle?setting=value&… They must open in every later release: see docs/page.md.
import { withPairs } from "./query.js";

/** Its message completes "This link cannot be opened: …". */
export class BrokenLink extends Error {}

/** @param {string} query */
function readSettings(query) {
  try {
    decodeURIComponent(query); // URLSearchParams would pass over a damaged escape in silence
  } catch {
    throw new BrokenLink("part of it is damaged or cut off");
  }
  const pairs = [...new URLSearchParams(query)];
  const settings = new Map(pairs);
  if (settings.size < pairs.length) throw new BrokenLink("it gives a setting twice");
  return settings;
}

/** The name is known even where the settings turn out to be broken. @param {string} hash */
export function readLink(hash) {
  const [name, ...rest] = hash.slice(1).split("?");
  return { name, settings: () => readSettings(rest.join("?")) };
}

/** @param {string} name @param {[string, string][]} settings */
export function writeLink(name, settings) {
  return withPairs(`#${name}`, settings);
}
