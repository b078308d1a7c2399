// Drives the system's Firefox by Marionette, its own protocol. Playwright needs a patched build.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { findProgram } from "./browser.js";

const PREFERENCES = {
  "marionette.port": 0,
  "network.dns.disabled": true, // nothing but loopback can be reached
  "ui.prefersReducedMotion": 1,
  "dom.ipc.processPrelaunch.enabled": false,
};

async function portOf(output) {
  for await (const line of createInterface(output)) {
    const port = /Listening on port (\d+)/.exec(line)?.[1];
    if (port) return Number(port);
  }
  throw new Error("Firefox did not start.");
}

/** Each message is its length in bytes, a colon, and JSON. */
async function* messagesOf(socket) {
  let bytes = Buffer.alloc(0);
  for await (const chunk of socket) {
    bytes = Buffer.concat([bytes, chunk]);
    for (let colon = bytes.indexOf(":"); colon > 0; colon = bytes.indexOf(":")) {
      const end = colon + 1 + Number(bytes.subarray(0, colon));
      if (bytes.length < end) break;
      yield JSON.parse(bytes.subarray(colon + 1, end));
      bytes = bytes.subarray(end);
    }
  }
}

/** Gives a function that sends one WebDriver command. Firefox stops with the test. */
export async function startFirefox(t) {
  const program = findProgram("FIREFOX", "firefox-esr", "firefox");
  const profile = await mkdtemp(join(tmpdir(), "puzzled-firefox-"));
  const lines = Object.entries(PREFERENCES).map(
    ([name, value]) => `user_pref("${name}", ${value});`,
  );
  await writeFile(join(profile, "user.js"), lines.join("\n"));
  const flags = ["--headless", "--marionette", "--no-remote", "--profile", profile];
  const firefox = spawn(program, flags, { stdio: ["ignore", "pipe", "ignore"] });
  const exited = once(firefox, "exit");
  t.after(async () => {
    firefox.kill();
    await exited;
    await rm(profile, { recursive: true, maxRetries: 5 });
  });
  const socket = connect(await portOf(firefox.stdout), "127.0.0.1");
  firefox.stdout.resume();
  const messages = messagesOf(socket);
  await messages.next(); // its greeting

  async function command(name, parameters = {}) {
    const text = JSON.stringify([0, 1, `WebDriver:${name}`, parameters]);
    socket.write(`${Buffer.byteLength(text)}:${text}`);
    const [, , error, result] = (await messages.next()).value;
    if (error) throw new Error(`${name}: ${error.message}`);
    return result.value;
  }
  await command("NewSession", { timeouts: { implicit: 30_000 } });
  return command;
}
