// The main path of each puzzle, in the system's Firefox.
import assert from "node:assert/strict";
import test, { after } from "node:test";
import { root, startService } from "../support/service.js";
import { startFirefox } from "./marionette.js";

const service = await startService("--workers", "2");
after(() => service.stop());

const WATCH_ERRORS = `window.faults = [];
  addEventListener("error", ({ message }) => faults.push(message));
  addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));`;

test("Firefox asks, mends, copies and goes back, in all three puzzles", async (t) => {
  const command = await startFirefox(t);
  const run = (script) => command("ExecuteScript", { script, sandbox: null });
  const find = async (value) =>
    Object.values(await command("FindElement", { using: "xpath", value }))[0];
  const sees = (words) =>
    find(`//*[self::p or self::th][contains(., "${words}")][not(ancestor::*[@inert])]`);
  const click = async (label) => {
    const id = await find(
      `//*[self::a or self::button][. = "${label}"][not(@hidden or ancestor::*[@hidden or @disabled])]`,
    );
    await command("ElementClick", { id });
  };
  const send = async (path, text) => command("ElementSendKeys", { id: await find(path), text });
  const type = async (label, text) => {
    const path = `//*[@id = //label[. = "${label}"]/@for]`;
    await command("ElementClear", { id: await find(path) });
    await send(path, text);
  };

  await command("Navigate", { url: service.url });
  await run(WATCH_ERRORS);
  await sees("Pirates 3 and 5 vote aye");
  await type("Coins", "1.000");
  await click("I mean 1000");
  await sees("keeps 998");
  await find('//*[contains(@aria-label, "coins or shortfall")]');
  await click("Copy");
  await click("CSV");
  const id = await find('//*[@aria-label = "Text to copy"]');
  assert.match(await command("GetElementProperty", { id, name: "value" }), /^1,998$/m);

  await click("Penney");
  await sees("THH beats HHT");
  await type("Your pattern", "HHH");
  await sees("THH beats HHH by 7 to 1");
  await click("Play a game");
  await sees("After 1 game");

  await click("Spice");
  await sees("24 of the 36");
  await send('//input[@type = "file"]', `${root}examples/century-point-cards.tsv`);
  await sees("century-point-cards.tsv");
  await sees("all 36");
  await run("history.go(-2)");
  await sees("THH beats HHH by 7 to 1");
  assert.deepEqual(await run("return window.faults"), []);
});
