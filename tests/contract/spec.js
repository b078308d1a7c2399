// openapi.yaml, and checking requests and replies against its schemas.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import Ajv from "ajv/dist/2020.js";
import { parse } from "yaml";
import { root } from "../support/service.js";

export const spec = parse(readFileSync(`${root}openapi.yaml`, "utf8"));
export const solvePaths = Object.keys(spec.paths).filter((path) => spec.paths[path].post);

const ajv = new Ajv({ strict: false, formats: { int64: true, double: true, binary: true } });
const validators = new Map();

/** Follows any `$ref`. */
export function resolve(node) {
  if (!node.$ref) return node;
  const keys = node.$ref.split("/").slice(1);
  return resolve(keys.reduce((parent, key) => parent[key], spec));
}

export function assertMatches(schema, value, label) {
  if (!validators.has(schema)) {
    validators.set(schema, ajv.compile({ allOf: [schema], components: spec.components }));
  }
  const validate = validators.get(schema);
  if (!validate(value)) assert.fail(`${label}: ${JSON.stringify(validate.errors)}`);
}

export const requestSchema = (path) =>
  spec.paths[routeOf(path)].post.requestBody.content["application/json"].schema;

const VIEWS = ["text/plain", "text/markdown", "text/csv"];

/** The path as the spec has it. */
export const routeOf = (target) => target.split("?")[0].replace(/(.)\/$/, "$1");

/** Sends a request, checks the reply against the spec, and returns its status and value. */
export async function ask(service, target, options = {}) {
  const reply = await fetch(service.url + target, options);
  const text = await reply.text();
  const label = `${target} ${String(options.body).slice(0, 600)} -> ${text.slice(0, 300)}`;
  assert.notEqual(reply.status, 500, label);
  const type = reply.headers.get("content-type").split(";")[0];
  if (VIEWS.includes(type)) return { status: reply.status, value: text };

  const value = type.endsWith("json") ? JSON.parse(text) : text;
  // The `preview` flag answers as its own path does.
  const route = routeOf(target) === "/spice" && value.rows ? "/spice/preview" : routeOf(target);
  const { responses } = spec.paths[route][options.method ? "post" : "get"];
  const response = responses[reply.status] ?? responses[`${Math.floor(reply.status / 100)}XX`];
  const content = response && resolve(response).content[type];
  assert.ok(content, `the spec has no ${reply.status} as ${type}: ${label}`);
  assertMatches(content.schema, value, label);
  return { status: reply.status, value };
}

export const post = (service, target, body, headers = {}) =>
  ask(service, target, {
    method: "POST",
    body: typeof body === "string" || Buffer.isBuffer(body) ? body : JSON.stringify(body),
    headers,
  });
