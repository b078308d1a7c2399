// The shipped nginx configuration while its replicas stop, die, fall silent and move.
import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { test } from "node:test";
import { Worker } from "node:worker_threads";
import { assertProblem, deploy, metric, post, proxy, QUICK, replica, until } from "./deployment.js";

const SLOWER = {
  pirates: 300000,
  coins: 1e12,
  rules: { quorum: "2/3" },
  ranks: { from: 1, to: 1 },
};
// The load comes from one address, which the rate limit would rightly refuse.
const UNRATIONED = { "rate=50r/s": "rate=100000r/s" };

const served = (service) => metric([service], 'puzzled_requests_total{route="/pirates"');

test("stopping one replica and killing the other, in turn, loses no request", async (t) => {
  const { url, replicas } = await deploy(t, {
    ...UNRATIONED,
    "fail_timeout=5s": "fail_timeout=1s",
  });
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

  try {
    for (const [index, signal] of ["SIGTERM", "SIGKILL"].entries()) {
      await until(async () => (await served(replicas[index])) > 100);
      assert.equal(await replicas[index].stop(signal), signal === "SIGTERM" ? 0 : null);
      await carryOn();
      replicas[index] = await replica(t, "--port", String(replicas[index].port));
      await carryOn();
    }
  } finally {
    loading = false;
    await Promise.all(clients);
  }
  assert.deepEqual(lost, []);
});

/** A port that nobody accepts from. Once `waiting` fills its backlog, Linux ignores new callers. */
async function silentPort(t, waiting) {
  const listener = new Worker(
    `const server = require("node:net").createServer();
     server.listen({ host: "127.0.0.1", port: 0, backlog: 1 }, () => {
       require("node:worker_threads").parentPort.postMessage(server.address().port);
       Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
     });`,
    { eval: true },
  );
  const [port] = await once(listener, "message");
  const sockets = Array.from({ length: waiting }, () => connect(port, "127.0.0.1"));
  await Promise.all(sockets.map((socket) => once(socket, "connect")));
  t.after(() => {
    for (const socket of sockets) socket.destroy();
    return listener.terminate();
  });
  return port;
}

for (const [stage, waiting] of Object.entries({ connecting: 2, reading: 0 })) {
  test(`a replica that is silent while nginx is ${stage} delays one request`, async (t) => {
    const ports = [await silentPort(t, waiting), (await replica(t)).port];
    const { url, log } = await proxy(t, ports, {
      "fail_timeout=5s": "fail_timeout=1h",
      "proxy_read_timeout 20s": "proxy_read_timeout 1s",
      "worker_processes auto": "worker_processes 4",
      "listen 127": "keepalive_timeout 0; listen 127",
      ";\n        absolute_redirect": " reuseport;\n        absolute_redirect", // use every worker
    });
    for (let sent = 0; sent < 20; sent++) assert.ok((await post(`${url}/pirates`, QUICK)).ok);
    const waits = new RegExp(`timed out.* while ${stage} .*:${ports[0]}/`, "g");
    assert.equal(log().match(waits).length, 1, log());
  });
}

test("replicas that are all busy with long solves still get the quick ones", async (t) => {
  const busyWithPenney = async () => {
    const server = createServer((request, reply) => {
      reply.writeHead(request.url === "/penney" ? 503 : 200).end();
    }).listen(0, "127.0.0.1");
    await once(server, "listening");
    t.after(() => server.close());
    return server.address().port;
  };
  const { url } = await proxy(t, [await busyWithPenney(), await busyWithPenney()]);
  for (let round = 0; round < 4; round++) {
    assert.equal((await post(`${url}/penney`, {})).status, 503);
    assert.ok((await post(`${url}/pirates`, QUICK)).ok);
  }
});

test("nginx starts although names do not resolve, and follows them when they do", async (t) => {
  // A stand-in for getent knows a name if there is a file of that name.
  const names = mkdtempSync(`${tmpdir()}/puzzled-names-`);
  writeFileSync(`${names}/getent`, `#!/bin/sh\ncat "${names}/$2" 2>/dev/null\n`, { mode: 0o755 });
  const point = (name, address) => writeFileSync(`${names}/${name}`, `${address} STREAM ${name}\n`);

  const first = await replica(t);
  const moved = await replica(t, "--host", "127.0.0.2", "--port", String(first.port));
  const { url, log } = await proxy(
    t,
    [first.port, 1],
    {
      ...UNRATIONED,
      [`server 127.0.0.1:${first.port}`]: `server first:${first.port}`,
      "server 127.0.0.1:1 ": "server absent:1 ",
    },
    { PATH: `${names}:${process.env.PATH}:/usr/sbin` },
  );
  t.after(() => rmSync(names, { recursive: true }));
  await assertProblem(await post(`${url}/pirates`, QUICK), 503, "busy");
  assert.match(log(), /absent does not resolve/);

  // A reload may close a kept connection just as it is used again.
  const ask = () => post(`${url}/pirates`, QUICK, { headers: { Connection: "close" } });
  point("first", "127.0.0.1");
  await until(async () => (await ask()).ok);
  point("first", "127.0.0.2");
  await until(async () => (await ask()).ok && (await served(moved)));
});
