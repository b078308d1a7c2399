// The real binary against openapi.yaml.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { fixtures } from "../support/fixtures.js";
import { root, startService } from "../support/service.js";
import { Generator } from "./generate.js";
import { ask, assertMatches, post, requestSchema, solvePaths, spec } from "./spec.js";

const service = await startService();
after(() => service.stop());

const source = (path) => readFileSync(root + path, "utf8");
const captures = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

function* nodes(node) {
  if (node === null || typeof node !== "object") return;
  yield node;
  for (const child of Object.values(node)) yield* nodes(child);
}

test("the spec lists the route table's paths and the registry's codes", () => {
  const paths = captures(source("server/routes.c"), /\{"(\/[^"*]*)",/g);
  assert.deepEqual(Object.keys(spec.paths).sort(), paths.sort());
  const codes = captures(source("handlers/answer/problem.c"), /= \{\d+, "(\w+)"/g);
  const listed = spec.components.schemas.ProblemCode.enum;
  assert.deepEqual(listed.toSorted(), [...codes, "rate_limited"].sort());
});

test("/limits reports every limit in the headers", () => {
  const headers = [
    "base",
    "solvers/pirates",
    "solvers/penney",
    "solvers/spice",
    "handlers/spice/input",
  ];
  const defined = headers.flatMap((folder) =>
    captures(source(`${folder}/limits.h`), /#define (LIMIT_\w+)/g),
  );
  assert.deepEqual(captures(source("handlers/limits.c"), /(LIMIT_\w+)/g).sort(), defined.sort());
});

test("every GET matches its schema", async () => {
  for (const path of Object.keys(spec.paths).filter((path) => spec.paths[path].get)) {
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
    const answers = responses[200].content["application/json"].examples;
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
      const Accept = round % 5 ? "application/json" : "text/plain";
      const { status } = await post(service, path, request, { Accept });
      if (status === 200) assertMatches(schema, request, `accepted ${JSON.stringify(request)}`);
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
  for (const { name, path, request, bytes, content_type, status } of fixtures) {
    const headers = content_type ? { "Content-Type": content_type } : {};
    assert.equal((await post(service, path, bytes, headers)).status, status, name);
    if (status === 200 && request?.constructor === Object) {
      assertMatches(requestSchema(path), request, name);
    }
  }
});
