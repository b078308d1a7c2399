// Two real replicas behind the shipped nginx configuration: what passes, and what is refused.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { request } from "node:http";
import { test } from "node:test";
import { root } from "../support/service.js";
import { assertProblem, deploy, LONG, metric, post, QUICK, until } from "./deployment.js";

/** For what fetch will not send. Without `end`, the body is left unfinished. */
function send(url, options, body, end = true) {
  const sending = request(url, { agent: false, ...options });
  sending[end ? "end" : "write"](body);
  const reply = once(sending, "response").then(
    async ([message]) =>
      new Response(Buffer.concat(await message.toArray()), {
        status: message.statusCode,
        headers: message.headers,
      }),
  );
  return { sending, reply };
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

test("a workbook passes through", async (t) => {
  const { url } = await deploy(t);
  const body = readFileSync(`${root}tests/deploy/cards.xlsx`);
  const { read, values } = await (await fetch(`${url}/spice`, { method: "POST", body })).json();
  assert.deepEqual([read.format, values.clay.exact], ["xlsx", "5/2"]);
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
  const { url, replicas, folder } = await deploy(t);
  const upload = (size) => fetch(`${url}/spice`, { method: "POST", body: Buffer.alloc(size) });
  await assertProblem(await upload(17 << 20), 413, "too_large");
  await assertProblem(await fetch(`${url}/../refused/busy`), 404, "not_found");
  await assertProblem(await send(url, { method: "TRACE" }).reply, 405, "method_not_allowed");
  const headers = { Cookie: "x".repeat(20000) };
  await assertProblem(await fetch(`${url}/limits`, { headers }), 400, "malformed");

  const long = await fetch(`${url}/penney?patterns=${"H".repeat(20000)}`);
  assert.match((await assertProblem(long, 414, "query_too_long")).detail, /POST/);

  rmSync(`${folder}/nginx-body`, { recursive: true }); // as good as full
  await assertProblem(await upload(1 << 20), 503, "busy");

  await Promise.all(replicas.map((replica) => replica.stop()));
  await assertProblem(await post(`${url}/pirates`, QUICK), 503, "busy");
});

test("nginx's problems are of the service's types, and word the same limits alike", async (t) => {
  const { url, replicas } = await deploy(t);
  const config = readFileSync(`${root}deploy/nginx.conf`, "utf8");
  const problems = [...config.matchAll(/'(\{.*\})\\n'/g)].map((match) => JSON.parse(match[1]));
  assert.ok(problems.length >= 7);
  for (const { type, title, status, code } of problems) {
    const kind = await (await fetch(new URL(type, url))).json();
    assert.deepEqual([kind.type, kind.title, kind.status, kind.code], [type, title, status, code]);
  }
  for (const [path, options] of [
    [`/pirates?pirates=5&coins=100${"&".repeat(15970)}`],
    [`/pirates?${"&".repeat(16001)}`],
    [`/pirates?${"&".repeat(20000)}`],
    ["/spice", { method: "POST", headers: { "Content-Length": 17 << 20 } }],
  ]) {
    const [proxied, direct] = await Promise.all(
      [url, replicas[0].url].map(async (base) => (await send(base + path, options).reply).json()),
    );
    assert.deepEqual(proxied, direct);
  }
});

test("answers to GET are cached by format and origin, and errors are not", async (t) => {
  const { url, replicas } = await deploy(t, {}, "--cors-origins", "https://a.example");
  const solves = () => metric(replicas, 'puzzled_requests_total{route="/pirates"');
  const question = `${url}/pirates?pirates=5&coins=100`;
  const ask = (headers, options) => send(question, { headers, ...options }).reply;
  for (const id of ["first", "second"]) {
    const json = await ask({ "X-Request-Id": id });
    assert.equal((await json.json()).proposer_coins, 98);
    assert.equal(json.headers.get("x-request-id"), id);
    assert.equal(json.headers.get("access-control-allow-origin"), null);
    assert.match(await (await ask({ Accept: "text/csv" })).text(), /rank,coins/);
    const shared = await ask({ Origin: "https://a.example" });
    assert.equal(shared.headers.get("access-control-allow-origin"), "https://a.example");
    assert.equal(await solves(), 3);
  }

  for (let round = 0; round < 2; round++) {
    await assertProblem(await fetch(`${url}/pirates?pirates=0&coins=1`), 422, "invalid");
    assert.ok((await fetch(`${url}/pirates?pirates=60000&coins=60000`)).ok); // too large to keep
    const strict = send(question, { headers: { "Content-Length": 14 } }, "rules.strict=1");
    await (await strict.reply).text();
  }
  await until(async () => (await solves()) === 9);
});

test("If-None-Match reaches the replicas, whose tags agree", async (t) => {
  const { url, replicas } = await deploy(t);
  for (const path of ["/pirates?pirates=60000&coins=60000", "/openapi.yaml"]) {
    const headers = { "If-None-Match": (await fetch(url + path)).headers.get("etag") };
    for (const base of [url, ...replicas.map((replica) => replica.url)]) {
      assert.equal((await fetch(base + path, { headers })).status, 304);
    }
  }
  assert.equal(await metric(replicas, 'puzzled_requests_total{route="/pirates",status="304"'), 3);
});

test("solves are rationed by GET and POST alike, and the page is not", async (t) => {
  const { url } = await deploy(t, { "rate=50r/s": "rate=1r/m", "burst=200": "burst=1" });
  for (let sent = 0; sent < 2; sent++) assert.ok((await post(`${url}/pirates`, QUICK)).ok);

  const routes = ["pirates", "penney", "penney/table", "penney/opening", "spice", "spice/preview"];
  for (const path of [...routes, ...routes.map((route) => `${route}/`), "%70irates", "/spice"]) {
    for (const method of ["GET", "POST"]) {
      const reply = await fetch(`${url}/${path}?length=3`, { method });
      assert.equal(reply.headers.get("retry-after"), "1");
      await assertProblem(reply, 429, "rate_limited");
    }
  }
  assert.equal((await fetch(`${url}/pirates`, { method: "HEAD" })).status, 429);
  assert.equal((await fetch(`${url}/pirates`, { method: "OPTIONS" })).status, 204);
  for (const path of ["", "limits", "openapi.yaml"]) assert.ok((await fetch(`${url}/${path}`)).ok);
});

for (const [framing, headers] of Object.entries({
  declared: { "Content-Length": 16 << 20 },
  chunked: { "Transfer-Encoding": "chunked" },
})) {
  test(`one client's ${framing} uploads cost only that client`, async (t) => {
    const { url, folder } = await deploy(t, {
      "client_body_timeout 10s;": "client_body_timeout 1m; client_body_in_file_only clean;",
    });
    const refused = [];
    const uploads = Array.from({ length: 64 }, () => {
      const upload = send(`${url}/spice`, { method: "POST", headers }, "wood,VP\n", false);
      upload.reply.then((reply) => refused.push(reply)).catch(() => {});
      return upload.sending;
    });
    try {
      await until(() => refused.length === 56);
      for (const reply of refused) await assertProblem(reply, 429, "rate_limited");
      assert.ok(readdirSync(`${folder}/nginx-body`).length <= 8);

      const cards = `wood,VP\n${`2,6${" ".repeat(100)}\n`.repeat(12000)}`;
      const other = send(
        `${url}/spice?per_card=false`,
        { method: "POST", localAddress: "127.0.0.2" },
        cards,
      );
      assert.equal((await (await other.reply).json()).card_count, 12000);
      assert.ok((await post(`${url}/pirates`, QUICK)).ok, "its own small questions still pass");
    } finally {
      for (const upload of uploads) upload.destroy();
    }
  });
}

test("a client that hangs up on nginx frees its worker", async (t) => {
  const { url, replicas } = await deploy(t);
  const leaving = new AbortController();
  const asked = post(`${url}/penney`, LONG, { signal: leaving.signal });
  await until(() => metric(replicas, 'puzzled_busy_workers{lane="long"}'));
  leaving.abort();
  await assert.rejects(asked);
  await until(() => metric(replicas, 'puzzled_worker_restarts_total{reason="hang_up"}'));
});
