// The handlers' fixtures, whose format tests/handlers/test_fixtures.c describes.
import { readdirSync, readFileSync } from "node:fs";
import { root } from "./service.js";

const folder = `${root}tests/handlers/fixtures/`;

function bytesOf({ file, body, request }) {
  return file ? readFileSync(root + file) : Buffer.from(body ?? JSON.stringify(request) ?? "");
}

export const fixtures = readdirSync(folder)
  .flatMap((name) => readFileSync(folder + name, "utf8").split("\n"))
  .filter(Boolean)
  .map((line) => JSON.parse(line))
  .map((fixture) => ({ status: 200, ...fixture, bytes: bytesOf(fixture) }));
