import assert from "node:assert/strict";
import test from "node:test";
import {
  assertAccessible,
  assertFitsWidth,
  assertInView,
  complaintAt,
  copied,
  panel,
  rowsOf,
  sees,
  useBrowser,
  warningAt,
} from "./browser.js";

const site = useBrowser();

const click = (page, name) => page.getByRole("button", { name }).click();
const visit = (page, query) => page.goto(`${site.service.url}/#pirates?${query}`);
const crewOf = (page) =>
  page
    .getByRole("list", { name: "The crew" })
    .getByRole("img", { name: "Pirate" })
    .evaluateAll((pirates) => pirates.map((pirate) => pirate.ariaLabel));

test("the classic five open solved, with rounds and reasons, and a plan can be tried", async (t) => {
  const page = await site.onPhone(t, "#pirates");
  await sees(page, "Pirate 1 keeps 98 of the 100 coins");
  assert.deepEqual(await crewOf(page), [
    "Pirate 1: 98 coins, votes aye",
    "Pirate 2: 0 coins, votes nay, would otherwise get 99",
    "Pirate 3: 1 coin, votes aye, would otherwise get nothing",
    "Pirate 4: 0 coins, votes nay, would otherwise get 1",
    "Pirate 5: 1 coin, votes aye, would otherwise get nothing",
  ]);
  await assertInView(page.getByText(/Pirates 3 and 5 vote aye for 1 coin: .* get nothing/));
  await sees(page, "This split holds however ties are broken");
  assert.equal(await page.getByLabel("Quorum").isVisible(), false);

  await sees(page, "4 left");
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
  await page.getByLabel(plan).fill("0 0 25 0 25");
  await click(page, "Let pirate 1 keep 50");
  await sees(page, "Your plan passes");
  assert.equal(await page.getByLabel(plan).inputValue(), "50, 0, 25, 0, 25");
  assert.match(await copied(panel(page, "Try your own plan"), "CSV"), /^3,0,1,25,yes$/m);
});

test("100 pirates and 20 coins show the dead, and the bands of doomed proposers", async (t) => {
  const page = await site.onPhone(t, "#pirates");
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

  const chart = page.getByRole("img", { name: "coins or shortfall" }).locator(".touch");
  const box = await chart.boundingBox();
  await chart.hover({ position: { x: box.width * 0.565, y: 9 } });
  await sees(page, "In a crew of 57, the proposer goes overboard: he is 8 coins short.");

  const votes = Array.from({ length: 40 }, (_, index) => (index % 2 ? index + 1 : 1));
  await visit(page, `pirates=40&coins=0&rules.votes=${votes}`);
  await page.getByText("All 20 runs of doomed crews").click();
  await sees(page, "36; 38; 40");
});

test("huge crews and hoards fit a phone, and their ranks can be paged", async (t) => {
  const page = await site.onPhone(t, "#pirates?pirates=10^15");
  await sees(page, "437,050,046,578,488 pirates go overboard");
  await panel(page, "The split").getByRole("button", { name: "Proposer" }).click();
  await sees(page, "Ranks 437,050,046,578,489 to");
  assert.equal((await crewOf(page))[0], "Pirate 437,050,046,578,489: 0 coins");
  await sees(page, "stop at 2,000 of the 1,000,000,000,000,000 pirates. The last doomed crews are");
  await assertFitsWidth(page);

  for (const [pirates, first, jump] of [
    ["500", "302", "Show the paid"],
    ["10^12", "999,999,999,801", "First paid"],
  ]) {
    await visit(page, `pirates=${pirates}`);
    await sees(page, `pays 100 pirates, from rank ${first} to`);
    await click(page, jump);
    await sees(page, `Ranks ${first} to`);
    assert.equal((await crewOf(page))[0], `Pirate ${first}: 1 coin`);
  }

  await visit(page, "pirates=20,000&coins=1e15&rules.quorum=2/3");
  await sees(page, "Ranks 1 to 100");
  await sees(page, "The picture stops at 300 pirates");
  await assertFitsWidth(page);
});

test("the rules are stated as they stand, with ties, lots and expulsion", async (t) => {
  const page = await site.onPhone(t, "#pirates?pirates=6&rules.strict=true");
  const rules = page.locator(".rules");
  await sees(rules, "If no more than half of the crew vote for it, he goes overboard");
  await sees(page, "rests on an earlier tie: with 5 pirates left");
  await click(page, "Draw lots");
  await sees(page, "Pirate 1 keeps 95");
  await sees(rules, "lots are drawn");
  assert.equal(
    (await crewOf(page))[4],
    "Pirate 5: 2 coins, 4/3 on average, votes aye, would otherwise have a 1/2 chance of 2 coins",
  );
  await page.getByText("Change the rules").click();
  await page.getByLabel("A voter rates a draw by").selectOption("cautious");
  await sees(page, "Pirate 1 keeps 97");
  await assertAccessible(page);
  await assertFitsWidth(page);

  await visit(page, "pirates=5&coins=1&rules.rejected=expelled");
  await sees(page, "1 pirate is expelled.");
  assert.doesNotMatch(
    await page.locator(".panels, .rules").allTextContents().then(String),
    /overboard|dies|drown/,
  );

  await visit(page, "rules.quorum=2/3&rules.proposer_votes=false&rules.greed=2&rules.minimum=3");
  await sees(rules, /fewer than two thirds of the others.* costs 2 coins more.* less than 3 coins/);
  await visit(page, "rules.quorum=2/3&rules.votes=1,1,2,3,3");
  await click(page, "Count the votes by the list");
  await sees(rules, "fewer votes than the list asks");
  await sees(page, "He needs 3 votes");
  assert.equal(new URL(page.url()).hash, "#pirates?rules.votes=1,1,2,3,3");
});

test("a typed 1.000 is asked about, and a link's is 1, with a word", async (t) => {
  const page = await site.onPhone(t, "#pirates?coins=1.000");
  await sees(page, "of the 1 coin");
  assert.equal(await warningAt(page, "Coins"), "The link’s “1.000” was read as 1.");
  await click(page, "I mean 1000");
  await sees(page, "keeps 998 of the 1,000 coins");
  assert.equal(await page.locator(".warning").count(), 0);

  await visit(page, "coins=1.000.000&proposal=900,000+0+50,000+0+50,000");
  await sees(page, "keeps 999,998 of");
  if (await page.getByLabel("Greed").isHidden()) await page.getByText("Change the rules").click();
  await page.getByLabel("Greed").fill("2.000");
  assert.match(await complaintAt(page, "Greed"), /could be 2000 or 2\./);
  await click(page, /^I mean 2$/);
  await sees(page, "keeps 999,996 of the 1,000,000 coins");
  await sees(page, "Your plan passes");
});
