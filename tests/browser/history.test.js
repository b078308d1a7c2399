// Back and Forward step through the questions, and nothing that was typed or dropped is lost.
import assert from "node:assert/strict";
import test from "node:test";
import { sees, useBrowser } from "./browser.js";

const site = useBrowser();
const click = (page, name) => page.getByRole("button", { name }).click();

test("each question is a step, and a run of typing is one", async (t) => {
  const page = await site.onPhone(t, "#pirates");
  const coins = page.getByLabel("Coins", { exact: true });
  await coins.fill("20");
  await sees(page, "keeps 18 of");
  await page.clock.setFixedTime(Date.now()); // however slow the machine, the typist never pauses
  await coins.fill("5");
  await sees(page, "keeps 3 of");
  await coins.press("0");
  await sees(page, "keeps 48 of");
  await page.getByLabel("Pirates", { exact: true }).fill("7");
  await click(page, "100 pirates, 20 coins");
  await sees(page, "28 pirates go overboard");

  for (const words of ["keeps 47 of", "keeps 48 of", "keeps 18 of", "keeps 98 of"]) {
    await page.goBack();
    await sees(page, words);
  }
  await page.goForward();
  await sees(page, "keeps 18 of");
  assert.equal(await coins.inputValue(), "20");
  await click(page, "The classic five");
  await click(page, "A two-thirds vote");
  await click(page, "Bring back what I had");
  await sees(page, "keeps 18 of");
});

test("a table or a file too large for a link outlasts an example", async (t) => {
  const deck = (cards) => `wood,clay,VP\n${"1,0,2\n0,1,3\n".repeat(cards / 2)}`;
  const page = await site.onDesktop(t, "#spice");
  await page.getByLabel("Your own cards").evaluate((box, text) => {
    box.value = text;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }, deck(1100));
  await sees(page, "all 1,100");
  await page.reload();
  await sees(page, "all 1,100");
  await click(page, "Copy link to this puzzle");
  await sees(page, "This link leaves out");

  const file = { name: "big.csv", mimeType: "text/csv", buffer: Buffer.from(deck(1200)) };
  await page.locator("input[type=file]").setInputFiles(file);
  await sees(page, "all 1,200");
  await click(page, "Century: Spice Road");
  await sees(page, "24 of the 36");
  for (const words of ["all 1,200", "all 1,100"]) {
    await page.goBack();
    await sees(page, words);
  }
  await page.goForward();
  await page.getByRole("link", { name: "Pirates" }).click();
  await page.getByRole("link", { name: "Spice" }).click();
  await sees(page, "all 1,200");
});
