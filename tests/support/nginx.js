// Runs deploy/nginx.conf on loopback. Only its addresses and its folder are changed.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { root } from "./service.js";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** `ports` are the replicas'; one serves as both. `edits` maps more text to what replaces it. */
export async function startNginx(ports, edits = {}, env = {}) {
  const folder = mkdtempSync(`${tmpdir()}/puzzled-nginx-`);
  chmodSync(folder, 0o755); // started by root, nginx works as `nobody`
  const port = await freePort();
  let config = readFileSync(`${root}deploy/nginx.conf`, "utf8");
  for (const [from, to] of Object.entries({
    "/tmp/nginx": `${folder}/nginx`,
    "listen 8080": `listen 127.0.0.1:${port}`,
    "puzzled-1:8080": `127.0.0.1:${ports[0]}`,
    "puzzled-2:8080": `127.0.0.1:${ports.at(-1)}`,
    ...edits,
  })) {
    assert.ok(config.includes(from), `deploy/nginx.conf lacks "${from}"`);
    config = config.replaceAll(from, to);
  }
  writeFileSync(`${folder}/nginx.conf`, config);

  const child = spawn(`${root}deploy/start-nginx`, [`${folder}/nginx.conf`], {
    env: { PATH: `${process.env.PATH}:/usr/sbin`, RESOLVE_SECONDS: "0.1", ...env },
    stdio: ["ignore", "ignore", "pipe"],
  });
  let log = "";
  child.stderr.on("data", (text) => {
    log += text;
  });
  const exited = once(child, "close");
  const stop = async () => {
    child.kill();
    await exited;
    rmSync(folder, { recursive: true });
  };

  const url = `http://127.0.0.1:${port}/puzzled`;
  while (!(await fetch(`${url}/metrics`).catch(() => null))) {
    assert.equal(child.exitCode, null, `nginx did not start: ${log}`);
    await sleep(20);
  }
  return { url, port, folder, log: () => log, stop };
}
