import assert from "node:assert/strict";
import test from "node:test";
import {
  assertAccessible,
  assertFitsWidth,
  assertInView,
  complaintAt,
  panel,
  rowsOf,
  sees,
  settled,
  useBrowser,
  warningAt,
} from "./browser.js";

const site = useBrowser();

const visit = (page, settings) => page.goto(`${site.service.url}/#penney?${settings}`);
const click = (scope, name) => scope.getByRole("button", { name, exact: true }).click();
const box = (page, label) => page.getByLabel(label, { exact: true });

test("the first click starts a pattern, which is answered and charted against all others", async (t) => {
  const page = await site.onDesktop(t, "#penney");
  await sees(page, "THH beats HHT by 3 to 1.");
  for (const name of ["Add H", "Add H", "Add T", "Undo", "Add H"]) await click(page, name);
  await sees(page, "THH beats HHH by 7 to 1.");
  assert.match((await rowsOf(page, "The players"))[1].join(" "), /87\.5%7\/8/);

  await settled(page);
  await sees(page, "Open with HTH: its best reply wins 66.67% of games, at odds of 2 to 1.");
  const heat = await rowsOf(page, "The table");
  assert.deepEqual(heat[4], ["THH", "7/8", "3/4", "1/2", "1/2", "", "1/2", "1/3", "3/5"]);
  const ring = await page.getByRole("img", { name: "A ring" }).getAttribute("aria-label");
  assert.deepEqual(ring.match(/[HT]{3}/g), ["THH", "TTH", "HTT", "HHT", "THH"]);
  assert.equal(await panel(page, "When the game is won").locator(".plot .series").count(), 2);

  await click(page, "HTH");
  await sees(page, "HHT beats HTH by 2 to 1.");
  await click(page, "Add T");
  assert.equal(await box(page, "Your pattern").inputValue(), "T");
  await box(page, "Your pattern").fill("TH");
  await click(page, "Add any symbol");
  assert.equal(await box(page, "Your pattern").inputValue(), "TH?");
});

test("a typed list is a race, and a kept link with commas is still one pattern", async (t) => {
  const page = await site.onPhone(t, "#penney?pattern=HTT,+THH");
  await sees(page, "THTTTH beats HTTTHH by 33 to 17.");
  assert.match(await warningAt(page, "Your pattern"), /read as the one pattern/);
  await click(page, "Race them as 2 patterns");
  await sees(page, "HTT and THH are evenly matched.");
  assert.equal(await box(page, "Against").inputValue(), "THH");

  await box(page, "Against").fill("");
  await box(page, "Your pattern").fill("HHT, HTT");
  await sees(page, "HHT beats HTT by 2 to 1.");
  await page.reload();
  await sees(page, "HHT beats HTT by 2 to 1.");
  await box(page, "Against").fill("TTT, TXT");
  assert.match(await complaintAt(page, "Against"), /^Pattern 4 holds "X"/);

  await visit(page, "pattern=H,T,T&against=HTT&split=true");
  assert.match(await complaintAt(page, "Against"), /both "HTT"/);
  await click(page, "Let each player draw his own symbols");
  await sees(page, "HTT (you) and HTT (opponent) are evenly matched: each wins");
});

const HEADLINES = [
  ["pattern=HHH&against=THH&tosses=4", "62.5% of games are drawn. THH wins 25%, and HHH 12.5%."],
  ["pattern=HH&against=TT&tosses=2", "each wins 25% of games, and 50% are drawn."],
  ["pattern=HH&against=TT%0AHT&tosses=2", "among 3 players, and 25% are drawn."],
  ["pattern=HHH&against=TTT&tosses=2", "every game is drawn"],
  ["pattern=HH&against=HT&streams=separate&ties=play_on", "HT beats HH by 67 to 47."],
  ["pattern=HHT&against=THH&start=HH", "HHT always beats THH."],
  ["pattern=H&against=T%3F&ties=replay", "everyone starts again"],
  ["game.heads=0,6&pattern=HH&against=TH", "The chance of heads is 3/5."],
  ["pattern=HHH|TTT&alone=true", "HHH|TTT takes 7 tosses to appear, on average."],
  ["game.kind=die&pattern=[246][246]&alone=true", "takes 6 rolls to appear"],
  [
    "game.kind=deck&pattern=BBB",
    "RBB beats BBB in 99.49% of games. It loses 0.11%, and 0.4% are drawn.",
  ],
];

test("headlines count the draws, under every rule, and a deck says that tricks decide", async (t) => {
  const page = await site.onPhone(t, "#penney");
  const odds = panel(page, "The odds");
  for (const [settings, words] of HEADLINES) {
    await visit(page, settings);
    await sees(odds, words);
  }
  await sees(odds, "Tricks decide.");
  await sees(odds, /^7\.22$/);
  await sees(page, "Open with RBR: its best reply wins 80.11% of games, and 8.28% are drawn.");
  await assertFitsWidth(page);
});

test("Why? shows the overlaps and the states, beside the median and the fair bias", async (t) => {
  const page = await site.onPhone(t, "#penney?pattern=HHH&against=HTH");
  const why = panel(page, "Why?");
  await sees(why, "(5 − 1) to (7 − 1) = 2 to 3.");
  const worths = await why.locator(".overlaps b").allTextContents();
  assert.deepEqual(worths, ["AA = 4 + 2 + 1 = 7", "AB = 1", "BA = 1", "BB = 4 + 1 = 5"]);
  await settled(page);
  const circles = await why.locator(".state").allTextContents();
  assert.deepEqual(circles, ["start2/5", "H2/5", "HH3/5", "HT1/5", "HHHwins", "HTHwins"]);
  assert.equal(await why.locator(".diagram .arc").count(), 8);
  await why.getByText("The states as a table").click();
  assert.deepEqual((await rowsOf(why, "The states"))[2].slice(0, 3), [
    "HH",
    "H → HHH winsT → HT",
    "3/5",
  ]);

  await sees(page, "The median wait is 5 tosses.");
  await sees(page, "The race is fair on a coin with 61.8% heads.");
  await sees(page, "fair at 61.8%");
  await assertAccessible(page);
  await assertFitsWidth(page);

  await visit(page, "pattern=HTH&alone=true");
  await sees(why, "So the mean wait is 2 × 5 = 10.");
  await visit(page, "pattern=HH&against=HT&streams=separate");
  await sees(why, "H,–");
  await visit(page, "pattern=HHT&against=HT&start=T");
  await sees(page, "No bias makes the race fair: HT is ahead on every coin.");
});

test("an extra that is too large says so quietly, and the race still shows", async (t) => {
  const link = `#penney?pattern=${"H".repeat(700)}&against=T${"H".repeat(9)}T${"H".repeat(689)}`;
  const page = await site.onDesktop(t, link);
  await sees(panel(page, "The odds"), " beats ");
  await sees(page, "too many states to list");
  await sees(page, "too long for the median");
  await settled(page);
  assert.equal(await panel(page, "On a biased coin").locator(".plot").count(), 0);
  assert.equal(await page.locator(".problem, [aria-invalid]").count(), 0);

  await visit(page, "game.kind=deck&pattern=RBBRRBRBBRRBRBBRRBRRRRRRR");
  assert.match(await complaintAt(page, "Your pattern"), /best reply/);
  await click(page, "Do without the best reply");
  await sees(page, /tricks in 52 cards, on average/);
});

test("playing shows the symbols that were dealt, and keeps a tally", async (t) => {
  const page = await site.onDesktop(t, "#penney");
  await page.emulateMedia({ reducedMotion: "no-preference" });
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

  await page.route("**/penney", (route) => route.abort(), { times: 1 });
  await click(page, "Play 1,000");
  const many = await play("Try again");
  await sees(page, "After 1,001 games");
  const [mine] = await rowsOf(page, "The tally");
  assert.deepEqual([mine[1], mine[3]], [`${one.games_won[0] + many.games_won[0]}`, "25%"]);

  await page.getByLabel("Your pattern").fill("TTT");
  await sees(page, "After 0 games");

  // Equal patterns cannot name the winner.
  await page.emulateMedia({ reducedMotion: "reduce" });
  await visit(page, "pattern=H?&against=H?&streams=separate&ties=replay");
  await sees(page, "Opponent, H?");
  const { games_won, sample } = await play("Play a game");
  await sees(page, games_won[0] ? "you win with H?" : "you lose to H?");
  const winning = page.locator(".stream").nth(games_won[1]);
  const marked = await winning.locator(".hit .token").allTextContents();
  assert.equal(marked.slice(-2).join(""), sample.streams[games_won[1]].slice(-2));
});

test("each kind of game has its own symbols, patterns and errors, and its mix in full", async (t) => {
  const page = await site.open(t, "#penney?pattern=THTH&against=HTHH", { refusals: true });
  await page.getByRole("radio", { name: "Die" }).check();
  await sees(page, / beats 112 by /);
  await sees(page, "Choose at random from these 30, evenly");
  assert.equal(await page.getByRole("list", { name: "The mix" }).locator("li").count(), 30);
  await page.getByRole("radio", { name: "Deck" }).check();
  await sees(page, "BRR beats RRB in 93.54%");
  await page.getByRole("radio", { name: "Coin" }).check();
  await sees(page, "THTH beats HTHH by 9 to 5.");
  await page.getByRole("radio", { name: "Wheel" }).check();
  await page.getByRole("button", { name: "Add G" }).waitFor();
  await page.getByLabel("Against", { exact: true }).fill("RXB");
  assert.match(await complaintAt(page, "Against"), /X/);

  await visit(page, "length=3");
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

test("the opening has a length of its own, which a kept link sets with the table's", async (t) => {
  const page = await site.onPhone(t, "#penney?length=5");
  await sees(page, "Open with HTTHH: its best reply wins 65.38% of games, at odds of 17 to 9.");
  await box(page, "Length of the patterns").fill("9");
  assert.match(await complaintAt(page, "Length of the patterns"), /at most 8/);
  await sees(page, "Open with HTTHH:");
  await box(page, "Length of the opening").fill("12");
  await sees(page, "Open with HTTTTTTTTTHH:");
  await page.getByText("equally good openings").click();
  await sees(page, "THHHHHHHHHTT");
  await assertFitsWidth(page);

  await visit(page, "game.kind=die&game.faces=abc&game.weights=1+1+2&pattern=ab&opening=x");
  await complaintAt(page, "Length of the opening");
  await box(page, "Length of the opening").fill("30");
  await assertInView(
    panel(page, "If you must go first").getByRole("button", { name: "Use a length of" }),
  );
});

test("long fractions and a table of 64 patterns fit a phone", async (t) => {
  const pattern = "HTT".repeat(110);
  const link = `#penney?game.heads=9/19&pattern=${pattern}&against=TH${pattern}&length=6`;
  const page = await site.onPhone(t, link);
  await page.getByRole("application", { name: "The table" }).press("ArrowDown");
  await sees(page, "HHHHHT beats HHHHHH with chance 10/19");
  const bands = await page
    .locator(".band")
    .evaluateAll((all) =>
      all.map((band) => [band.textContent, band.getBoundingClientRect().left >= 0]),
    );
  assert.equal(bands.length, 2 * 16);
  assert.deepEqual(bands.slice(0, 3), [
    ["HHHH…", true],
    ["HHHH…", true],
    ["HHHT…", true],
  ]);
  await page.getByTitle("Show every digit").first().click();
  assert.match(await page.locator("details[open] > code").textContent(), /^\d{300,}\/\d{300,}$/);
  await assertFitsWidth(page);
});
