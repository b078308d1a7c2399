import assert from "node:assert/strict";
import test from "node:test";
import { assertFitsWidth, complaintAt, PHONE, panel, rowsOf, sees, useBrowser } from "./browser.js";

const site = useBrowser();

const crewOf = (page) =>
  page
    .getByRole("list", { name: "The crew" })
    .getByRole("img", { name: "Pirate" })
    .evaluateAll((pirates) => pirates.map((pirate) => pirate.ariaLabel));

test("the classic five open solved, with rounds and reasons, and a plan can be tried", async (t) => {
  const page = await site.open(t, "", { refusals: true });
  await sees(page, "Pirate 1 keeps 98 of the 100 coins");
  assert.deepEqual(
    (await crewOf(page)).map((label) => label.split(": ")[1]),
    ["98 coins", "0 coins", "1 coin", "0 coins", "1 coin"],
  );
  assert.equal(await page.getByLabel("Quorum").isVisible(), false);

  await sees(page, "Pirate 1 buys pirates 3 and 5, and keeps 98.");
  assert.deepEqual((await rowsOf(page, "The rounds"))[3].slice(0, 5), [
    "4 left",
    "0",
    "1",
    "0",
    "99",
  ]);
  await sees(page, "He would get 99 if this plan failed");
  const votes = await rowsOf(page, "The votes");
  assert.deepEqual(
    votes.map((row) => row[1]),
    ["Nay", "Aye", "Nay", "Aye"],
  );

  const plan = "Coins for each pirate, senior first";
  await page.getByLabel(plan).fill("50, 50, 0, 0, 0");
  await sees(page, "Your plan fails: it gets 1 vote and needs 3.");
  await page.getByLabel(plan).fill("50 0 25");
  assert.match(await complaintAt(page, plan), /5/);
  await sees(page, "Pirate 1 keeps 98");
  await page.getByLabel(plan).fill("50 0 25 0 25");
  await sees(page, "Your plan passes");
});

test("100 pirates and 20 coins show the dead, and the bands of doomed proposers", async (t) => {
  const page = await site.open(t);
  await page.getByRole("button", { name: "100 pirates, 20 coins" }).click();
  await sees(page, "43, 45–47, 49–55, 57–71 and 73–100");
  await sees(page, "Other plans would pass too");
  assert.equal((await crewOf(page)).filter((label) => label.endsWith("overboard")).length, 28);

  const triangle = page.getByRole("application", { name: "The rounds" });
  await triangle.press("ArrowDown");
  await triangle.press("ArrowRight");
  await sees(page, "With 2 left, number 1 among them gets 20 coins.");
  const { width } = await triangle.boundingBox();
  await triangle.hover({ position: { x: width * 0.895, y: width * 0.895 } });
  await sees(page, "With 90 left, number 1 among them goes overboard.");
});

test("huge crews and hoards fit a phone, and their ranks can be paged", async (t) => {
  const page = await site.open(t, "#pirates?pirates=10^15", PHONE);
  await sees(page, "437,050,046,578,488 pirates go overboard");
  await panel(page, "The split").getByRole("button", { name: "Proposer" }).click();
  await sees(page, "Ranks 437,050,046,578,489 to");
  assert.equal((await crewOf(page))[0], "Pirate 437,050,046,578,489: 0 coins");
  await assertFitsWidth(page);

  await page.goto(`${site.service.url}/#pirates?pirates=1,000,000&coins=1e15&rules.quorum=2/3`);
  await sees(page, "Ranks 1 to 100");
  await sees(page, "The picture stops at 300 pirates");
  await assertFitsWidth(page);
});
