import assert from "node:assert/strict";
import test from "node:test";
import {
  assertFitsWidth,
  complaintAt,
  PHONE,
  panel,
  rowsOf,
  sees,
  settled,
  useBrowser,
} from "./browser.js";

const site = useBrowser();

test("a pattern is clicked together, answered, and charted against all others", async (t) => {
  const page = await site.open(t, "#penney");
  await sees(page, "THH beats HHT by 3 to 1.");
  for (const name of ["Undo", "Add H"]) await page.getByRole("button", { name }).click();
  await sees(page, "THH beats HHH by 7 to 1.");
  assert.match((await rowsOf(page, "The players"))[1].join(" "), /87\.5%7\/8/);

  await settled(page);
  await sees(page, "Open with");
  const heat = await rowsOf(page, "The table");
  assert.deepEqual(heat[4], ["THH", "7/8", "3/4", "1/2", "1/2", "", "1/2", "1/3", "3/5"]);
  const ring = await page.getByRole("img", { name: "A ring" }).getAttribute("aria-label");
  assert.deepEqual(ring.match(/[HT]{3}/g), ["THH", "TTH", "HTT", "HHT", "THH"]);
  assert.equal(await panel(page, "When the game is won").locator(".plot .series").count(), 2);

  await page.getByRole("button", { name: "HTH" }).click();
  await sees(page, "HHT beats HTH by 2 to 1.");
});

test("playing shows the symbols that were dealt, and keeps a tally", async (t) => {
  const page = await site.open(t, "#penney", { reducedMotion: "no-preference" });
  const play = async (name) => {
    const answered = page.waitForResponse((response) =>
      response.request().postData()?.includes("seed"),
    );
    await page.getByRole("button", { name }).click();
    return (await (await answered).json()).simulation;
  };
  const one = await play("Play a game");
  await sees(page, "After 1 game");
  assert.equal(await page.locator(".fall").textContent(), one.sample.symbols.slice(-60));
  assert.equal((await page.locator(".hit").allTextContents()).join(""), one.sample.winner);

  const many = await play("Play 1,000");
  await sees(page, "After 1,001 games");
  const [mine] = await rowsOf(page, "The tally");
  assert.deepEqual([mine[1], mine[3]], [`${one.games_won[0] + many.games_won[0]}`, "25%"]);

  await page.getByLabel("Your pattern").fill("TTT");
  await sees(page, "After 0 games");
});

test("a die, a deck and a wheel each have their own symbols and errors", async (t) => {
  const page = await site.open(t, "#penney", { refusals: true });
  await page.getByRole("radio", { name: "Die" }).check();
  await sees(page, / beats 112 by /);
  await sees(page, "Choose evenly at random from 12, 13,");
  await page.getByRole("radio", { name: "Deck" }).check();
  await sees(page, "BRR beats RRB by");
  await sees(page, "Mean score");
  await page.getByRole("radio", { name: "Wheel" }).check();
  await page.getByRole("button", { name: "Add G" }).waitFor();
  await page.getByLabel("Against", { exact: true }).fill("RXB");
  assert.match(await complaintAt(page, "Against"), /X/);
});

test("a mix for rounded chances says so", async (t) => {
  const page = await site.open(t, "#penney");
  await sees(page, "no pattern gains against you.");
  // A table that the service really rounds takes it seconds.
  await page.route("**/penney/table", async (route) => {
    const answer = await (await route.fetch()).json();
    assert.equal(answer.equilibrium_rounded, false);
    await route.fulfill({ json: { ...answer, equilibrium_rounded: true } });
  });
  await page.getByLabel("Length of the patterns").fill("2");
  await sees(page, "This mix is for rounded chances");
});

test("long fractions and a table of 64 patterns fit a phone", async (t) => {
  const pattern = "HTT".repeat(110);
  const link = `#penney?game.heads=9/19&pattern=${pattern}&against=TH${pattern}&length=6`;
  const page = await site.open(t, link, PHONE);
  await settled(page);
  await page.getByRole("application", { name: "The table" }).press("ArrowDown");
  await sees(page, "HHHHHT beats HHHHHH with chance 10/19");
  await page.getByTitle("Show every digit").first().click();
  assert.match(await page.locator("details[open] > code").textContent(), /^\d{300,}\/\d{300,}$/);
  await assertFitsWidth(page);
});
