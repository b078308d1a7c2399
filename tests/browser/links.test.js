// People keep links. Those below must open in every release: add to them, and change none.
import assert from "node:assert/strict";
import test from "node:test";
import { assertInView, sees, useBrowser } from "./browser.js";

const site = useBrowser();

const KEPT = [
  ["#pirates", "Pirate 1 keeps 98 of the 100 coins"],
  ["#pirates?pirates=500&ranks.from=45", "Ranks 45 to 144"],
  ["#pirates?coins=10&proposal=4,0,3,0,3", "Your plan passes"],
  [
    "#pirates?pirates=3&rules.quorum=1/2&rules.strict=true&rules.proposer_votes=false" +
      "&rules.greed=0&rules.minimum=0,5,0&rules.bloodlust=0&rules.favour=senior",
    "1 pirate goes overboard. Pirate 2 keeps none",
  ],
  ["#pirates?pirates=3&coins=500&rules.greed=100,200,300", "Pirate 1 keeps 200 of"],
  ["#pirates?pirates=3&coins=5000&rules.greed=1,000", "Pirate 1 keeps 4,000 of"],
  ["#penney", "THH beats HHT by 3 to 1."],
  ["#penney?game.heads=3/5&pattern=HH&against=TH&length=2", "TH beats HH by 16 to 9."],
  [
    "#penney?game.kind=die&game.faces=abc&game.weights=1+1+2&pattern=a&against=b&reply=true",
    "wins 25% of games among 3",
  ],
  [
    "#penney?game.kind=deck&game.red=1&game.black=3&pattern=R&against=B&score=first&tosses=1",
    "B beats R by 3 to 1.",
  ],
  [
    "#penney?game.kind=roulette&game.greens=1&game.green=restart&pattern=RR&against=BB&length=2",
    "evenly matched",
  ],
  ["#spice", "24 of the 36"],
  ["#spice?bonuses.variety=true&quotes=YRGB&trades=YY+%3E+G", "all 36"],
  [
    "#spice?table=a,b,VP%0A1,0,1%0A0,1,3%0A1,1,3&objective=max&bonuses.base=true&negative=true" +
      "&bounds=a+%3C%3D+5&order=a,b&guess=a%3D0%0Ab%3D2%0Abase%3D1",
    "Your guess is a best fit",
  ],
  [
    "#spice?table=x;y;z;set%0A2;1;1,5;A%0A3;0;4,5;A%0A%3F;0;1;A%0A1;0;9;B&separator=semicolon" +
      "&decimal=comma&header_line=1&roles=resource,reward,points,ignored&columns.rewards=y%3Dx" +
      "&where=set%3DA&skip_bad_rows=true",
    "all 2 cards",
  ],
  ["#spice?file=big.csv&omitted=true", "too large to travel"],
  ["#spice?file=two.csv&bytes=U3BpY2VzLFZQCllZLDIKWVIsNAo", "all 2 cards"],
  ["#penney?pattern=HTT,THH&length=2", "THTTTH beats HTTTHH by 33 to 17."],
  [
    "#spice?table=t,a,b,c%0Ax,1,2,5%0Ay,2,1,4%0Ax,1,1,4%0Ay,3,1,4&roles=tag,resource,reward,points",
    "2 of the 4 cards",
  ],
  ["#pirates?pirates=6&rules.strict=true&rules.favour=random&rules.risk=cautious", "keeps 97"],
  ["#pirates?pirates=3&coins=0&rules.votes=1,1,2&rules.rejected=expelled", "1 pirate is expelled"],
  ["#pirates?pirates=1", "Pirate 1 keeps 100 of"],
  ["#pirates?pirates=3.000&coins=10.000&rules.greed=1.000,1.000,2.000", "keeps 8 of the 10 coins"],
  ["#penney?pattern=HH&against=TT&tosses=2.000&length=1.000", "50% are drawn"],
];

const BROKEN = [
  ["#chess", "names no puzzle"],
  ["#pirates?pirate=7", "no setting “pirate”"],
  ["#pirates?__proto__=1", "no setting “__proto__”"],
  ["#pirates?pirates=7&pirates=8", "twice"],
  ["#pirates?ranks.from=-1", "cannot be “-1”"],
  ["#penney?game.kind=constructor", "cannot be “constructor”"],
  ["#penney?pattern=%E8%A1", "damaged"],
  ["#spice?bytes=A", "cannot be “A”"],
  [`#spice?${"<b>".repeat(5000)}=1`, "no setting “<b><b>"],
];

test("a broken link gives a message and the classic case, and kept links open", async (t) => {
  const page = await site.open(t, BROKEN[0][0]);
  for (const [link, words] of BROKEN) {
    await page.goto(`${site.service.url}/${link}`);
    await sees(page, words);
    await sees(page, /Pirate 1 keeps 98|THH beats HHT|24 of the 36/);
  }
  for (const [link, words] of KEPT) {
    await page.goto(`${site.service.url}/${link}`);
    await sees(page, words);
    assert.equal(await page.locator(".notice").textContent(), "", link);
  }
});

test("a broken link's message is in view, however far the page was scrolled", async (t) => {
  const page = await site.onPhone(t, "#pirates?pirates=60");
  await page.evaluate(() => scrollTo(0, 900));
  await page.goto(`${site.service.url}/#pirates?pirate=7`);
  await sees(page, "no setting “pirate”");
  await assertInView(page.locator(".notice"));
});

test("the address follows the form, survives a reload, and each tab keeps its own", async (t) => {
  const page = await site.open(t);
  await page.getByText("Change the rules").click();
  await page.getByLabel("Quorum").fill("2/3");
  await page.getByLabel("Pirates", { exact: true }).fill("8");
  await page.waitForURL("**/#pirates?pirates=8&rules.quorum=2/3");
  await page.reload();
  assert.ok(await page.getByLabel("Quorum").isVisible());

  await page.getByRole("link", { name: "Penney" }).click();
  await sees(page, "THH beats HHT");
  await page.getByRole("link", { name: "Pirates" }).click();
  assert.equal(await page.getByLabel("Quorum").inputValue(), "2/3");
  await page.goBack();
  await sees(page, "THH beats HHT");
  await page.goForward();
  assert.equal(await page.getByLabel("Pirates", { exact: true }).inputValue(), "8");
});
