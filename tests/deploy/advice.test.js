// What make says on systems that cannot build the service. Stand-in commands play each system.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { test } from "node:test";
import { root } from "../support/service.js";

const SYSTEMS = {
  Darwin: { uname: "echo Darwin", nproc: "echo 'nproc: not found' >&2; exit 127" },
  "Linux with musl": { ldd: "echo 'musl libc (x86_64)' >&2; exit 1" },
};

for (const [system, commands] of Object.entries(SYSTEMS)) {
  test(`on ${system}, make points to the container and to nothing else`, (t) => {
    const folder = mkdtempSync(`${tmpdir()}/puzzled-system-`);
    t.after(() => rmSync(folder, { recursive: true }));
    for (const [name, script] of Object.entries(commands)) {
      writeFileSync(`${folder}/${name}`, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    }
    for (const target of ["run", "test", "all"]) {
      const { status, stderr } = spawnSync("make", [target, `BUILD=${folder}/build`], {
        cwd: root,
        env: { PATH: `${folder}:${process.env.PATH}`, PUZZLED_PORT: "0" },
        encoding: "utf8",
        timeout: 30000,
      });
      assert.equal(status, 2);
      assert.ok(
        stderr.startsWith(`puzzled needs Linux with glibc, and this is ${system}.`),
        stderr,
      );
      assert.match(stderr, /docker build/);
      assert.doesNotMatch(stderr, /install/i);
    }
  });
}
