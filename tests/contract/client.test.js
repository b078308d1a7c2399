// The typed client of client/client.ts, once compiled, against the real binary.
import assert from "node:assert/strict";
import { test } from "node:test";
import { askEverything } from "../../build/client/client.js";
import { startService } from "../support/service.js";

test("a generated client asks each puzzle, and reads its answers and errors", async (t) => {
  const service = await startService();
  t.after(() => service.stop());
  assert.deepEqual(await askEverything(service.url), {
    allocation: [98, 0, 1, 0, 1],
    strictVotes: 3,
    heads: "1/2",
    reply: "THH",
    odds: "1:3",
    cell: 0.25,
    opening: "HTTHH",
    most: "6",
    warnings: ["not_unique", "cannot_tell_apart"],
    points: "VP",
    code: "invalid",
    fix: { rules: { strict: false } },
  });
});
