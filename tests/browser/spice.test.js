// The Spice tab: a designer's path, from the rule to the sheet back.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import test from "node:test";
import { root } from "../support/service.js";
import {
  assertAccessible,
  assertFitsWidth,
  copied,
  panel,
  sees,
  useBrowser,
  warningAt,
} from "./browser.js";
import { click, rowsIn, says, sheetBack, upload } from "./designer.js";

const site = useBrowser();
const visit = (page, link) => page.goto(`${site.service.url}/${link}`);

test("Century opens solved, gives up its rule, and prices cards and trades", async (t) => {
  const page = await site.onDesktop(t, "#spice");
  await says(page, "A card is worth 1 per Y, 2 per R, 3 per G and 4 per B.");
  await says(page, "24 of the 36");
  await click(page, "Look for a hidden rule");
  await says(page, "plus 1 for 3 kinds of resource and 2 for 4 kinds of resource.");
  await sees(page, "Every card is fair");

  await page.getByLabel("Its cost").fill("YRGB");
  await page.getByLabel("What you give").fill("B > YR\nYY > B");
  await page.waitForURL(/trades=/);
  assert.deepEqual(await rowsIn(page, "Fair points"), [["YRGB", "12"]]);
  const [asked, answered] = await panel(page, "Rank the trades")
    .locator(".asking, .answer")
    .evaluateAll((parts) => parts.map((part) => part.offsetTop));
  assert.equal(asked, answered, "a question stands beside its answer");
  assert.deepEqual(await rowsIn(page, "The trades"), [
    ["YY", "B", "2"],
    ["B", "YR", "−1"],
  ]);
});

test("a phone leads from the rule to the sheet back", async (t) => {
  const page = await site.onPhone(t, "#spice");
  await upload(page, "harbour.csv", await readFile(`${root}examples/harbour.csv`));
  await says(page, "1 per Wood, 2 per Stone and 3 per Gold, plus 3 for 3 kinds of resource.");
  await says(page, "It brings the total error from 22 to 7.");
  assert.deepEqual((await rowsIn(page, "Each value"))[1], ["Stone", "2", "", "1.94 to 2.11"]);
  assert.deepEqual(await rowsIn(page, "The worst cards"), [
    ["Chapel line 111 Wood, 3 Stone", "11", "7", "+4", "Add 2 Stone, and it is fair."],
    ["Flagship line 194 Wood, 2 Gold", "7", "10", "−3", "Drop 1 Gold, and it is fair."],
  ]);
  await page.getByLabel("Points to give").fill("16");
  await sees(page, "A cost that no card has");
  assert.deepEqual((await rowsIn(page, "New cards"))[0], ["2 Wood, 1 Stone, 3 Gold", "16", "fair"]);
  await assertAccessible(page);
  await assertFitsWidth(page);

  await page.getByRole("button", { name: "Surplus" }).click();
  const sheet = await sheetBack(page);
  assert.deepEqual(
    [sheet[0], sheet[1], sheet.at(-2)],
    [
      "\ufeffName,Wood,Stone,Gold,Points,worth,surplus,repair,repair_surplus,line number",
      'Chapel,1,3,0,11,7,4,"1 Wood, 5 Stone",0,11',
      'Flagship,4,0,2,7,10,-3,"4 Wood, 1 Gold",0,19',
    ],
  );
  await page.getByRole("button", { name: "Surplus" }).click();
  assert.match(await copied(panel(page, "Your sheet back"), "CSV"), /number\nFlagship,/);

  await page.getByLabel("Look for hidden rules").uncheck();
  await says(page, "0.938 per Wood");
  await page.getByRole("radio", { name: "Whole" }).check();
  await says(page, "1 per Wood");
  await sees(page, "Least without rounding");

  await upload(page, "harbour-priced.csv", sheet.join("\r\n"));
  assert.equal(await page.getByLabel("Role of line number").inputValue(), "ignored");
});

test("rewards come off a resource, and quotes and designs take tags", async (t) => {
  const table = [
    "Tier,Wood cost,Gold cost,Gold gained,VP",
    ...["I,1,0,0,2", "I,0,1,0,4", "I,2,2,1,6", "II,1,0,0,6", "II,0,3,1,11", "II,2,1,0,10"],
  ].join("\n");
  const page = await site.onPhone(t, `#spice?table=${encodeURIComponent(table)}`);
  await page.getByText("What the roles mean").click();
  await sees(page, "It comes off the cost.");
  await page.getByLabel("Role of Gold gained").selectOption("Reward");
  assert.equal(await page.getByLabel("What Gold gained gives back").inputValue(), "Gold cost");
  await page.getByLabel("Role of Tier").selectOption("Tags");
  await says(page, "1 per Wood cost and 3 per Gold cost, plus 1 for “Tier: I” and 5 for");

  await page.getByLabel("Its cost").fill("2 Gold cost");
  await click(page, 'Quote with "Tier: II"');
  await page.waitForURL(/quotes=.*II/);
  assert.deepEqual(await rowsIn(page, "Fair points"), [["2 Gold cost Tier: II", "11"]]);
  await page.getByLabel("Its cost").fill("1 Wood cost");
  await panel(page, "Price a new card").getByLabel("Tier: I", { exact: true }).check();
  await page.getByLabel("Points to give").fill("8");
  await click(page, 'Design with "Tier: II"');
  await page.waitForURL(/design.tags/);
  assert.deepEqual(await rowsIn(page, "Fair points"), [["1 Wood cost Tier: I", "2"]]);
  assert.deepEqual((await rowsIn(page, "New cards"))[0], ["3 Wood cost", "8", "fair"]);
  await assertAccessible(page);
  await assertFitsWidth(page);
});

test("a warning stands at its control, or in its panel while that is folded away", async (t) => {
  const link = (table) => `#spice?table=${encodeURIComponent(table)}`;
  const page = await site.onPhone(t, link("a,b,VP\n1,0,5\n1,1,3\n2,1,8"));
  const fix = panel(page, "The values").getByRole("button", { name: "Allow values below 0" });
  await fix.waitFor();
  await page.getByText("Constrain the values").click();
  assert.match(await warningAt(page, "Values may be negative"), /floor/);
  await page.getByText("Constrain the values").click();
  await fix.click();
  await says(page, "−2 per B");

  const rows = Array.from({ length: 24 }, (_, card) => {
    const [level, ore] = [1 + Math.floor(card / 8), 1 + (card % 5)];
    return `${level},${ore},${ore + (level === 2 ? 5 : 0)}`;
  });
  await visit(page, link(["Level,ore,VP", ...rows].join("\n")));
  assert.match(await warningAt(page, "Role of Level"), /"Level" was ignored/);
  await click(page, "Look for a hidden rule");
  await says(page, "Found: “Level” matters.");
  assert.equal(await panel(page, "How the table was read").locator(".warning").count(), 0);
});

test("equal bonuses share a clause of the rule", async (t) => {
  const table = "Set,a,b,c,VP%0Ax,1,0,0,3%0Ay,0,1,0,3%0Ax,0,0,1,3%0Ay,2,0,0,4%0Ax,0,2,0,4";
  const mixed = "%0Ax,1,1,0,7%0Ay,1,1,1,8";
  const roles = "roles=tag,resource,resource,resource,points&bonuses.variety=true";
  const page = await site.onDesktop(t, `#spice?table=${table}${mixed}&${roles}`);
  await says(page, "2 for each “Set” tag");
  await says(page, "3 for 2 or 3 kinds of resource");
});
