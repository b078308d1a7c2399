// The real binary against openapi.yaml.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { fixtures } from "../support/fixtures.js";
import { root, startService } from "../support/service.js";
import { Generator } from "./generate.js";
import { ask, assertMatches, post, requestSchema, resolve, solvePaths, spec } from "./spec.js";

const service = await startService();
after(() => service.stop());

const source = (path) => readFileSync(root + path, "utf8");
const captures = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

function* nodes(node) {
  if (node === null || typeof node !== "object") return;
  yield node;
  for (const child of Object.values(node)) yield* nodes(child);
}

test("the spec lists the service's paths and its problems' codes", async () => {
  const { accepted } = await (await fetch(`${service.url}/nowhere`)).json();
  const paths = Object.keys(spec.paths).filter((path) => !path.includes("{"));
  assert.deepEqual(paths.sort(), accepted.sort());
  const { value: metrics } = await ask(service, "/metrics");
  const codes = captures(metrics, /^puzzled_problems_total\{code="(\w+)"/gm);
  assert.deepEqual(spec.components.schemas.ProblemCode.enum.toSorted(), codes.sort());
});

/** The properties of all the objects that a schema allows, or undefined if it allows none. */
function membersOf(reference) {
  const schema = resolve(reference);
  const found = [schema.properties, ...(schema.oneOf ?? schema.anyOf ?? []).map(membersOf)];
  return found.some(Boolean) ? Object.assign({}, ...found) : undefined;
}

/** Every field's dotted name, checked group by group against what the service accepts there. */
async function checkedFields(path, schema, prefix = "") {
  const members = membersOf(schema);
  const { value } = await ask(service, `${path}?${prefix}${"?".repeat(40)}=1`);
  assert.deepEqual(Object.keys(members).sort(), value.accepted.sort(), `${path} ${prefix}`);
  const names = [];
  for (const [name, member] of Object.entries(members)) {
    const dotted = prefix + name;
    names.push(...(membersOf(member) ? await checkedFields(path, member, `${dotted}.`) : [dotted]));
  }
  return names;
}

for (const path of solvePaths) {
  test(`${path} takes the fields, parameters and parts that the spec lists`, async () => {
    const parameters = spec.paths[path].parameters.map(resolve);
    const listed = parameters.map(({ name }) => name);
    // Two fields have other spellings, and a list of cards is no use in a URL.
    const spellings = (name) => [name, name.replace(/^columns\.|\.kind$/, "")];
    const fields = await checkedFields(path, requestSchema(path));
    for (const field of fields.filter((name) => name !== "cards")) {
      assert.ok(
        spellings(field).some((name) => listed.includes(name)),
        `no parameter ${field}`,
      );
    }
    const known = [...fields.flatMap(spellings), "columns", "format", "part"];
    for (const name of listed) assert.ok(known.includes(name), `no field ${name}`);
    const parts =
      path === "/spice/preview"
        ? ["cards"]
        : parameters.find(({ name }) => name === "part").schema.enum;
    assert.deepEqual((await ask(service, `${path}?part=?`)).value.accepted, parts);
  });
}

test("every page matches its schema", async () => {
  const pages = Object.keys(spec.paths).filter((path) => !solvePaths.includes(path));
  for (const path of pages.filter((path) => !path.includes("{"))) {
    assert.equal((await ask(service, path)).status, 200);
    assert.equal((await ask(service, path, { headers: { Accept: "text/plain" } })).status, 200);
  }
  assert.equal((await ask(service, "/openapi.yaml")).value, source("openapi.yaml"));
});

test("every example matches its schema", () => {
  const holders = [...nodes(spec)].filter((node) => node.examples);
  assert.ok(holders.length > 0);
  for (const node of holders) {
    const values = node.schema ? Object.values(node.examples).map((e) => e.value) : node.examples;
    for (const value of values) assertMatches(node.schema ?? node, value, JSON.stringify(value));
  }
});

for (const path of solvePaths) {
  test(`each example request to ${path} gets its example answer`, async () => {
    const { requestBody, responses } = spec.paths[path].post;
    const answers = responses[200].content["application/json"].examples ?? {};
    const asked = [];
    for (const [type, { examples = {} }] of Object.entries(requestBody.content)) {
      for (const [name, example] of Object.entries(examples)) {
        const { status, value } = await post(service, path, example.value, {
          "Content-Type": type,
        });
        assert.equal(status, 200, name);
        if (answers[name]) assert.deepEqual(value, answers[name].value);
        asked.push(name);
      }
    }
    for (const name of Object.keys(answers)) assert.ok(asked.includes(name), name);
  });

  test(`requests to ${path} generated from the spec get answers that match it`, async () => {
    const generator = new Generator(Number(process.env.TEST_SEED ?? 2026));
    const schema = requestSchema(path);
    const { examples } = spec.paths[path].post.requestBody.content["application/json"];
    const statuses = new Set();
    for (let round = 0; round < 400 * Number(process.env.TEST_SCALE ?? 1); round++) {
      const example = generator.pick(Object.values(examples)).value;
      const request = round % 3 ? generator.variation(example, schema) : generator.value(schema);
      const Accept =
        round % 4
          ? "application/json"
          : generator.pick(["text/plain", "text/markdown", "text/csv"]);
      const { status } = await post(service, path, request, { Accept });
      // A preview stops before the options that are read against the cards.
      const { bonuses, bounds, order, guess, quotes, trades, tolerance, ...early } = request;
      const read = path === "/spice/preview" ? early : request;
      if (status === 200) assertMatches(schema, read, `accepted ${JSON.stringify(request)}`);
      statuses.add(status);
    }
    assert.deepEqual([...statuses].sort(), [200, 422]);
  });
}

test("the example error is a real one", async () => {
  const { value } = await post(service, "/pirates", { pirates: 5, coins: 1, ranks: { form: 1 } });
  const { examples } = spec.components.responses.Refused.content["application/problem+json"];
  assert.deepEqual(value, examples.misspelt.value);
});

test("the fixtures' requests and answers match the spec", async () => {
  assert.ok(fixtures.length > 0);
  for (const { name, path, request, bytes, content_type, status, fixed, lenient } of fixtures) {
    const headers = content_type ? { "Content-Type": content_type } : {};
    const reply = await post(service, path, bytes, headers);
    if (fixed) continue;
    assert.equal(reply.status, status, name);
    // With a query, the body is only a part of the question.
    if (status === 200 && request?.constructor === Object && !path.includes("?") && !lenient) {
      assertMatches(requestSchema(path), request, name);
    }
  }
});
