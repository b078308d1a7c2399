// What a panel's Copy menu gives is what the service gives.
import assert from "node:assert/strict";
import test from "node:test";
import { assertFitsWidth, copied, panel, sees, useBrowser } from "./browser.js";

const site = useBrowser();
const fetched = async (link) => (await (await fetch(link)).text()).replaceAll("\r\n", "\n");

const PANELS = [
  ["#pirates?pirates=3&rules.greed=1,2,3&rules.quorum=2/3", "The split", "CSV", /^rank,coins/],
  ["#penney?game.kind=die&game.faces=a,%22%26&pattern=a,&length=1", "The odds", "CSV", /^pattern,/],
  ["#spice?table=a,b,VP%0A1,0,1%0A0,1,3&bounds=a%3C%3D5", "The values", "CSV", /^name,kind/],
];

test("each puzzle's link, Markdown and CSV agree with the service", async (t) => {
  const page = await site.onPhone(t, "#pirates");
  for (const [hash, title, csv, header] of PANELS) {
    await page.goto(`${site.service.url}/${hash}`);
    const scope = panel(page, title);
    const link = await copied(scope, "Link to the API");
    assert.equal(await copied(scope, "Markdown"), await fetched(`${link}&format=markdown`));
    const table = await copied(scope, csv);
    assert.equal(table, await fetched(`${link}&format=csv`));
    assert.match(table, header);
    await assertFitsWidth(page);
  }
});

test("a link to the API says what it leaves out", async (t) => {
  const page = await site.onPhone(t, "#spice?file=two.csv&bytes=U3BpY2VzLFZQCllZLDIKWVIsNAo");
  await sees(page, "all 2 cards");
  await copied(panel(page, "The values"), "Link to the API");
  await sees(page, "This link leaves out the file “two.csv”");
  assert.match(await copied(panel(page, "Your sheet back"), "CSV"), /^YR,4,/m);
});
