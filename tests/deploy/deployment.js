// What the tests of the proxy share.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { startNginx } from "../support/nginx.js";
import { startService } from "../support/service.js";

export const QUICK = { pirates: 5, coins: 100 };
export const LONG = {
  patterns: ["BBR", "RBB"],
  game: "roulette",
  simulate: { games: 2e7, seed: 1 },
};

export const post = (url, body, options) =>
  fetch(url, { method: "POST", body: JSON.stringify(body), ...options });

export async function replica(t, ...flags) {
  const service = await startService("--workers", "1", ...flags);
  t.after(() => service.stop());
  return service;
}

export async function proxy(t, ...options) {
  const nginx = await startNginx(...options);
  t.after(nginx.stop);
  return nginx;
}

/** Two replicas behind nginx. A test may replace them in `replicas`. */
export async function deploy(t, edits, ...flags) {
  const replicas = [await replica(t, ...flags), await replica(t, ...flags)];
  const ports = replicas.map(({ port }) => port);
  return { replicas, ...(await proxy(t, ports, edits)) };
}

/** The sum over the replicas of the sample that starts so. */
export async function metric(replicas, sample) {
  const pages = await Promise.all(
    replicas.map(async (r) => (await fetch(`${r.url}/metrics`)).text()),
  );
  const lines = pages.flatMap((page) => page.split("\n")).filter((line) => line.startsWith(sample));
  return lines.reduce((sum, line) => sum + Number(line.split(" ").at(-1)), 0);
}

export async function until(condition) {
  for (let tries = 0; !(await condition()); tries++) {
    assert.ok(tries < 4000, `never true: ${condition}`);
    await sleep(5);
  }
}

export async function assertProblem(reply, status, code) {
  assert.equal(reply.status, status);
  assert.equal(reply.headers.get("content-type"), "application/problem+json");
  const problem = await reply.json();
  assert.deepEqual(
    [problem.type, problem.status, problem.code],
    [`/problems/${code}`, status, code],
  );
  assert.ok(problem.title && problem.detail && problem.reason);
  return problem;
}
