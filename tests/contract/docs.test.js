// Runs each curl command in the docs that is followed by its output, and compares the two.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import { root, startService } from "../support/service.js";

const service = await startService();
after(() => service.stop());

const EXAMPLE = /```sh\n([^`]*localhost:8080[^`]*)```\n+```(json|text)\n(.*?)^```/gms;
const pages = ["README.md", ...readdirSync(`${root}docs`).map((name) => `docs/${name}`)]
  .filter((path) => path.endsWith(".md"))
  .map((path) => ({ path, text: readFileSync(root + path, "utf8") }));
const examples = pages.flatMap(({ path, text }) =>
  [...text.matchAll(EXAMPLE)].map(([, command, kind, output]) => ({ path, command, kind, output })),
);

test("the README shows each puzzle", () => {
  const shown = examples.filter(({ path }) => path === "README.md").map(({ command }) => command);
  for (const route of ["/pirates", "/penney", "/spice"]) assert.ok(shown.join().includes(route));
});

for (const { path, command, kind, output } of examples) {
  test(`${path}: ${command.replace(/\s+/g, " ").slice(0, 120)}`, async () => {
    const local = command.replaceAll("localhost:8080", service.url);
    const env = { PATH: process.env.PATH };
    const { stdout } = await promisify(execFile)("bash", ["-c", local], { cwd: root, env });
    if (kind === "json") assert.deepEqual(JSON.parse(stdout), JSON.parse(output));
    else assert.equal(stdout, output);
  });
}

test("links between the docs lead to files", () => {
  for (const { path, text } of pages) {
    for (const [, target] of text.matchAll(/\]\((?!https?:)([^)#]+)/g)) {
      assert.ok(existsSync(join(root, dirname(path), target)), `${path} links to ${target}`);
    }
  }
});
