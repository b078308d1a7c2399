// Starts the real binary for the tests that are written in JavaScript.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/** Serves on a free loopback port, unless the flags name one. `stop` gives the exit status. */
export async function startService(...flags) {
  const binary = process.env.PUZZLED ?? `${root}build/puzzled`;
  const child = spawn(binary, ["--port", "0", ...flags], { stdio: ["ignore", "ignore", "pipe"] });
  const exited = once(child, "exit");
  const [line] = await Promise.race([once(createInterface(child.stderr), "line"), exited]);
  const url = /http:\/\/\S+:\d+/.exec(line)?.[0];
  if (!url) throw new Error(`puzzled did not start: ${line}`);
  const stop = async (signal = "SIGTERM") => {
    child.kill(signal);
    return (await exited)[0];
  };
  return { url, port: Number(new URL(url).port), stop };
}
