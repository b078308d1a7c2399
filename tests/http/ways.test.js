// Each fixture's question by POST, GET, form and command: one answer, or one problem.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { after, test } from "node:test";
import { fixtures } from "../support/fixtures.js";
import { root, startService } from "../support/service.js";

const service = await startService("--log", "off");
after(() => service.stop());
const limits = await (await fetch(`${service.url}/limits`)).json();

const isObject = (value) => value?.constructor === Object;
const isWord = (value) => /^[\w/%.]+$/.test(value) && typeof value !== "object";

/** A query has no null, and leaving a field out means the same. */
const givenIn = (object) => Object.entries(object).filter(([, value]) => value !== null);
const hasPlainKeys = (object) =>
  givenIn(object).length > 0 && Object.keys(object).every((key) => /^\w+$/.test(key));

/** As a person would type it: dots, commas and bare words, and JSON text for the rest. */
function plainPairs(value, name) {
  if (isObject(value) && hasPlainKeys(value)) {
    return givenIn(value).flatMap(([key, item]) => plainPairs(item, name ? `${name}.${key}` : key));
  }
  const items = [value].flat();
  return [[name, items.length && items.every(isWord) ? items.join() : JSON.stringify(value)]];
}

const jsonPairs = (request) =>
  givenIn(request).map(([name, value]) => [name, JSON.stringify(value)]);

/** The pairs that say what the body says, by the name of their spelling. */
function spellingsOf({ request, bytes }, posted) {
  if (!bytes.length) return { plain: [] };
  // A query is all text, so it cannot hold a value of the wrong JSON type. Nor is it a JSON file.
  const needsJson = /must be (text|a list|true or false)\b|"format":"json"/.test(posted.text);
  if (!isObject(request) || !hasPlainKeys(request) || needsJson) return {};
  return { json: jsonPairs(request), ...(posted.ok && { plain: plainPairs(request) }) };
}

async function byHttp(route, pairs, body) {
  const url = `${service.url}${route}?${new URLSearchParams(pairs)}`;
  const reply = await fetch(url, body === undefined ? {} : { method: "POST", body });
  return { ok: reply.ok, text: Buffer.from(await reply.arrayBuffer()).toString() };
}

function byCommand(route, pairs, input) {
  const words = pairs.map((pair) => pair.join("="));
  return new Promise((resolve) => {
    const child = execFile(
      process.env.PUZZLED ?? `${root}build/puzzled`,
      [route.slice(1), ...words, ...(input === undefined ? [] : ["-"])],
      { maxBuffer: 1 << 28 },
      (error, stdout, stderr) => resolve({ ok: !error, text: error ? stderr : stdout }),
    );
    child.stdin.end(input);
  });
}

/** What POST gives, and what each other way that can express the question gives. */
async function answersTo(fixture) {
  const { pathname: route, searchParams } = new URL(fixture.path, service.url);
  // The command alone would choose text.
  const query = [
    ...searchParams,
    ...(searchParams.has("format") || searchParams.has("part") ? [] : [["format", "json"]]),
  ];
  const posted = await byHttp(route, query, fixture.bytes);
  // A field in both the query and the body is a fault that only those two can make together.
  const spellings = /given twice/.test(posted.text) ? {} : spellingsOf(fixture, posted);

  const others = {};
  for (const [spelling, fields] of Object.entries(spellings)) {
    const pairs = [...fields, ...query];
    const form = String(new URLSearchParams(pairs));
    if (form.length <= limits.request.query_bytes)
      others[`GET, ${spelling}`] = await byHttp(route, pairs);
    others[`form, ${spelling}`] = await byHttp(route, [], form);
  }
  const typed = spellings.plain ?? spellings.json;
  const isViewRefused = /"pointer":"\/(format|part)"/.test(posted.text);
  if (!isViewRefused) {
    others.command = await (typed
      ? byCommand(route, [...typed, ...query])
      : byCommand(route, query, fixture.bytes));
  }
  return { posted, others };
}

test("every way of asking gives the same bytes", async () => {
  const differences = [];
  const counts = {};
  const waiting = fixtures.values();
  const compare = async () => {
    for (const fixture of waiting) {
      const { posted, others } = await answersTo(fixture);
      for (const [way, { ok, text }] of Object.entries(others)) {
        counts[way] = (counts[way] ?? 0) + 1;
        if (ok !== posted.ok || text !== posted.text) {
          differences.push(`${fixture.name}, by ${way}: ${text.slice(0, 300)}`);
        }
      }
    }
  };
  await Promise.all([compare(), compare(), compare()]);
  assert.deepEqual(differences, []);
  for (const way of ["GET, plain", "GET, json", "form, plain", "form, json", "command"]) {
    assert.ok(counts[way] > fixtures.length / 10, `${way}: only ${counts[way]}`);
  }
});
