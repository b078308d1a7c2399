// Two real replicas behind the shipped nginx configuration.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { startNginx } from "../support/nginx.js";
import { startService } from "../support/service.js";

const QUICK = { pirates: 5, coins: 100 };
const SLOWER = {
  pirates: 300000,
  coins: 1e12,
  rules: { quorum: "2/3" },
  ranks: { from: 1, to: 1 },
};
const LONG = { patterns: ["BBR", "RBB"], game: "roulette", simulate: { games: 2e7, seed: 1 } };

const post = (url, body, options) =>
  fetch(url, { method: "POST", body: JSON.stringify(body), ...options });

async function deploy(t, edits) {
  const replicas = [await startService(), await startService()];
  t.after(() => Promise.all(replicas.map((replica) => replica.stop())));
  const ports = replicas.map((replica) => replica.port);
  const nginx = await startNginx(ports, edits);
  t.after(nginx.stop);
  return { replicas, url: nginx.url };
}

/** The sum over the replicas of the sample that starts so. */
async function metric(replicas, sample) {
  const pages = await Promise.all(
    replicas.map(async (r) => (await fetch(`${r.url}/metrics`)).text()),
  );
  const lines = pages.flatMap((page) => page.split("\n")).filter((line) => line.startsWith(sample));
  return lines.reduce((sum, line) => sum + Number(line.split(" ").at(-1)), 0);
}

async function until(condition) {
  for (let tries = 0; !(await condition()); tries++) {
    assert.ok(tries < 4000, `never true: ${condition}`);
    await sleep(5);
  }
}

async function assertProblem(reply, status, code) {
  assert.equal(reply.status, status);
  assert.equal(reply.headers.get("content-type"), "application/problem+json");
  assert.equal((await reply.json()).code, code);
}

test("the API is served under the prefix, compressed, with the request's id", async (t) => {
  const { url } = await deploy(t);
  const headers = { "X-Request-Id": "from-the-client" };
  const reply = await post(`${url}/pirates`, { pirates: 2000, coins: 5000 }, { headers });
  assert.equal((await reply.json()).proposer_coins, 4001);
  assert.equal(reply.headers.get("content-encoding"), "gzip");
  assert.equal(reply.headers.get("x-request-id"), "from-the-client");
  const bare = await fetch(url, { redirect: "manual" });
  assert.equal(bare.headers.get("location"), "/puzzled/");
});

test("metrics are private, and pass promtool", async (t) => {
  const { url, replicas } = await deploy(t);
  for (const path of ["/metrics", "/%6detrics", "//metrics", "/metrics?x", "/../metrics"]) {
    await assertProblem(await fetch(url + path), 404, "not_found");
  }
  await post(`${replicas[0].url}/pirates`, QUICK);
  const input = await (await fetch(`${replicas[0].url}/metrics`)).text();
  assert.match(input, /^puzzled_requests_total\{route="\/pirates",status="200"\} 1$/m);
  execFileSync("promtool", ["check", "metrics"], { input });
});

test("nginx's own refusals are problems too", async (t) => {
  const { url, replicas } = await deploy(t, { "rate=50r/s": "rate=1r/m" });
  const body = Buffer.alloc(17 << 20);
  await assertProblem(await fetch(`${url}/spice`, { method: "POST", body }), 413, "too_large");

  await Promise.all(replicas.map((replica) => replica.stop()));
  await assertProblem(await post(`${url}/pirates`, QUICK), 503, "busy");

  let reply;
  for (let sent = 0; sent < 250; sent++) reply = await post(`${url}/pirates`, QUICK);
  assert.equal(reply.headers.get("retry-after"), "1");
  await assertProblem(reply, 429, "rate_limited");
});

test("a client that hangs up on nginx frees its worker", async (t) => {
  const { url, replicas } = await deploy(t);
  const leaving = new AbortController();
  const asked = post(`${url}/penney`, LONG, { signal: leaving.signal });
  await until(() => metric(replicas, 'puzzled_busy_workers{lane="long"}'));
  leaving.abort();
  await assert.rejects(asked);
  await until(() => metric(replicas, 'puzzled_worker_restarts_total{reason="hang_up"}'));
});

test("stopping one replica and killing the other, in turn, loses no request", async (t) => {
  // The load comes from one address, which the rate limit would rightly refuse.
  const { url, replicas } = await deploy(t, { "rate=50r/s": "rate=100000r/s" });
  const lost = [];
  let answered = 0;
  let loading = true;
  const clients = Array.from({ length: 12 }, async (_, client) => {
    for (let sent = 0; loading && sent < 20000; sent++) {
      const request = client < 2 ? SLOWER : { pirates: 1, coins: client * 1e6 + sent };
      const answer = await (await post(`${url}/pirates`, request)).json();
      if (answer.coins === request.coins) answered++;
      else lost.push(answer);
    }
  });
  const carryOn = (mark = answered + 300) => until(() => answered > mark);
  const served = (replica) => metric([replica], 'puzzled_requests_total{route="/pirates"');

  try {
    for (const [index, signal] of ["SIGTERM", "SIGKILL"].entries()) {
      await until(async () => (await served(replicas[index])) > 100);
      assert.equal(await replicas[index].stop(signal), signal === "SIGTERM" ? 0 : null);
      await carryOn();
      replicas[index] = await startService("--port", String(replicas[index].port));
      await carryOn();
    }
  } finally {
    loading = false;
    await Promise.all(clients);
  }
  assert.deepEqual(lost, []);
});
