// The Spice tab: each way in which a table or a file can go wrong.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";
import { assertFitsWidth, assertInView, complaintAt, panel, sees, useBrowser } from "./browser.js";
import { click, rowsIn, says, sheetBack, upload } from "./designer.js";

const site = useBrowser();
const visit = (page, link) => page.goto(`${site.service.url}/${link}`);

const ZIP = `import sys, zipfile
with zipfile.ZipFile(sys.stdout.buffer, "w") as book:
    book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
    book.writestr("content.xml", sys.stdin.read())`;

/** An .ods file of some sheets, each given as CSV. */
function workbook(sheets) {
  const cell = (text) => `<table:table-cell><text:p>${text}</text:p></table:table-cell>`;
  const row = (line) => `<table:table-row>${line.split(",").map(cell).join("")}</table:table-row>`;
  const tables = Object.entries(sheets).map(
    ([name, csv]) =>
      `<table:table table:name="${name}">${csv.split("\n").map(row).join("")}</table:table>`,
  );
  const spaces = ["office", "table", "text"].map(
    (name) => `xmlns:${name}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`,
  );
  const input = `<office:document-content ${spaces.join(" ")}><office:body><office:spreadsheet>
    ${tables.join("")}</office:spreadsheet></office:body></office:document-content>`;
  return execFileSync("python3", ["-c", ZIP], { input });
}

test("a cost in parts is shown, chosen by a fix, and chosen by its roles", async (t) => {
  const page = await site.onDesktop(t, "#spice");
  await upload(page, "shop.csv", "Name,Cost,Currency,VP\nA,2,ore,4\nB,3,silk,9\nC,1,ore,2");
  await sees(page, "The costs are in “Cost” and “Currency”.");
  assert.equal(await page.getByLabel("Role of Currency").inputValue(), "part");

  await upload(page, "gems.csv", "Color,Cost,Points\nred,2,4\nblue,3,15\nred,1,2\nblue,1,5");
  await click(page, 'Let "Color" name the resource');
  await says(page, /2\sper\sred.*5\sper\sblue/);

  await upload(page, "farm.csv", "Field,Sown,Score\noat,2,6\nrye,3,12\noat,1,3\nrye,1,4");
  await page.getByLabel("Role of Field").selectOption("Cost part");
  await page.getByLabel("Role of Sown").selectOption("Cost part");
  await says(page, /3\sper\soat.*4\sper\srye/);
});

test("roles follow their names, and another deck starts afresh", async (t) => {
  const page = await site.onDesktop(t, "#spice");
  await upload(page, "deck.csv", "wood,heft,clay,Fame\n1,9,0,2\n0,4,1,3\n1,7,1,5\n2,1,1,7");
  await page.getByLabel("Role of Fame").selectOption("Points");
  await page.getByLabel("Role of heft").selectOption("Ignored");
  await page.getByLabel("Role of wood").selectOption("Resource");
  await page.getByLabel("Its cost").fill("2 wood");
  await sees(page, "Fair points");

  const wider = "ore,heft,wood,clay,Fame\n0,9,1,0,2\n0,4,0,1,3\n1,7,1,1,9\n2,1,2,1,15";
  await upload(page, "deck (1).csv", wider);
  await says(page, "4 per ore");
  await says(page, /2\sper\swood.*3\sper\sclay/);
  await sees(page, "New: “ore”.");
  assert.equal(await page.getByLabel("Role of heft").inputValue(), "ignored");

  await upload(page, "other.csv", "heft,wood,VP\n1,0,5\n0,1,6\n1,1,11");
  await says(page, "5 per heft and 6 per wood.");
  assert.equal(await page.getByLabel("Its cost").inputValue(), "");
  await click(page, "Use the settings I had");
  await sees(page, "Fair points");
  assert.equal(await page.getByLabel("Role of heft").inputValue(), "ignored");
  await page.goBack();
  await page.goBack();
  await says(page, "4 per ore");

  // A link gives its roles by position, and two of its columns have one name.
  const roles = "roles=ignored,resource,points&bounds=a%3C%3D9";
  await visit(page, `#spice?table=a,a,z%0A5,1,2%0A3,2,4&${roles}`);
  await says(page, "2 per a.");
  await page.getByLabel("Your own cards").fill("b,a,a,z\n0,5,1,2\n0,3,2,4\n1,1,1,9");
  await says(page, "7 per b");
  await says(page, "2 per a");
  await page.getByLabel("Your own cards").press("Control+Home");
  await page.keyboard.type("clu");
  await says(page, "7 per club");
  await page.getByLabel("Your own cards").fill("x,VP\n1,4\n2,8");
  await says(page, "4 per x.");
  assert.equal(await page.getByLabel("Bounds").inputValue(), "");
});

test("the sheets of a workbook or a JSON file can be picked", async (t) => {
  const page = await site.onDesktop(t, "#spice");
  const sheets = { Spring: "reed,VP\n1,2\n2,4", Autumn: "reed,VP\n3,6\n4,8\n5,10" };
  await upload(page, "year.ods", workbook(sheets));
  await says(page, "all 3 cards");
  await page.getByLabel("Spring").check();
  await says(page, "all 5 cards");
  await page.getByLabel("Autumn").uncheck();
  await says(page, "all 2 cards");

  // `cards` is also a field of a request.
  const cards = [1, 2, 3, 4].map((iron) => ({ cost: { iron }, points: 3 * iron }));
  await upload(page, "game.json", JSON.stringify({ version: 2, cards }));
  await says(page, "3 per iron.");
  await upload(page, "bare.json", JSON.stringify({ cards: cards.slice(1) }));
  await says(page, "all 3 cards");

  const ranked = Array.from({ length: 20 }, (_, tin) => ({
    tin,
    rank: tin % 3 ? "low" : "high",
    points: tin + (tin % 3 ? 0 : 6),
  }));
  await upload(page, "ranks.json", JSON.stringify(ranked));
  await says(page, "Found: “rank” matters.");
  assert.equal(await page.getByLabel("Role of rank").inputValue(), "tag");
  await page.getByLabel("Role of rank").selectOption("Ignored");
  await says(page, "No hidden rule was found");

  await upload(page, "gaps.ods", workbook({ Spring: "reed,VP\n1,2\n2,4\n3,6\n?,8" }));
  await panel(page, "How the table was read")
    .getByRole("button", { name: /^Leave out/ })
    .click();
  await says(page, "2 per reed.");
  await page
    .locator('summary[data-changes="1 set"]', { hasText: "Other ways to read it" })
    .waitFor();
  assert.ok(await page.getByLabel("Skip rows that cannot be read").isHidden());
  await upload(page, "photo.png", [0x89, 0x50, 0x4e, 0x47, 0, 0, 1, 2, 0, 0, 0, 3]);
  assert.match(await complaintAt(page, "Your own cards"), /binary/);
});

test("faults stand in view with their fixes, and the box is fit for editing", async (t) => {
  const page = await site.onPhone(t, "#spice");
  const box = page.getByLabel("Your own cards");
  await box.fill("wood\tclay\tore\tVP\n1\t1\t0\t4\n2\t2\t1\t11\n0\t0\t2\t6\n3\t3\t0\t");
  await assertInView(page.getByRole("button", { name: "Count blank points as 0" }));
  await click(page, /^Leave out/);
  await says(page, "Several fits are equally good");
  const spans = (await rowsIn(page, "Each value")).map((row) => row[3]);
  assert.deepEqual(spans, ["0 to 4", "0 to 4", "fixed"]);

  await box.press("Control+End");
  for (const key of ["Enter", "1", "Tab", "0", "Tab", "0", "Tab", "1", "Escape", "Tab"])
    await page.keyboard.press(key);
  assert.equal(await page.locator(":focus").textContent(), "Choose a file");
  await says(page, "1 per wood, 3 per clay and 3 per ore.");

  await page.getByText("Constrain the values").click();
  await page.getByLabel("Bounds").fill("wood is 1");
  assert.match(await complaintAt(page, "Bounds"), /should look like/);
});

test("a file dropped on any tab keeps its encoding, and its names stay text", async (t) => {
  const markup = "<img src=x onerror=alert(1)>";
  const page = await site.onDesktop(t, "#pirates");
  const text = `Name;Blé;VP\n=1+1;1;1,5\n"two\r\nlines";2;3\n${markup};4;7\nx;6;9`;
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], "<b>l'été.csv"));
      return transfer;
    },
    [...Buffer.from(text, "latin1")],
  );
  await page.locator("footer").dispatchEvent("drop", { dataTransfer });
  await says(page, "3/2 per Blé");
  assert.equal((await rowsIn(page, "The cards"))[2][1], `${markup} 4 Blé`);
  assert.equal(await page.locator("main img").count(), 0);
  await page.getByRole("button", { name: "Points" }).click();
  const sheet = (await sheetBack(page)).join("\n");
  assert.match(sheet, /\nx,.*,6\n<img.*,5\n"?two\s+lines"?,.*,3\n"?'=1\+1.*,2\n$/);
});

test("a large file outlasts a save on disk, and stays out of links", async (t) => {
  const rows = Array.from({ length: 10_010 }, (_, card) => {
    const [wood, clay] = [card % 41, card % 43];
    return `${wood},${clay},${2 * wood + 3 * clay + (card % 10 === 0 ? (card % 7) + 1 : 0)}`;
  });
  const folder = await mkdtemp(join(tmpdir(), "puzzled-"));
  t.after(() => rm(folder, { recursive: true }));
  const path = join(folder, "big.csv");
  await writeFile(path, ["wood,clay,VP", ...rows].join("\n"));
  const page = await site.onPhone(t, "#spice");
  await page.locator("input[type=file]").setInputFiles(path);
  await says(page, "9,009 of the 10,010");
  await sees(page, "too large to find each value’s range");

  await writeFile(path, "wood,clay,VP\n1,0,5\n0,1,6");
  await page.getByRole("radio", { name: "Whole" }).check();
  await sees(panel(page, "The values"), "The values are not rounded.");
  assert.deepEqual((await rowsIn(page, "Each value"))[0], ["wood", "2", ""]);
  assert.equal((await rowsIn(page, "The worst cards")).length, 5);
  assert.ok((await page.locator("*").count()) < 2000);
  await assertFitsWidth(page);

  await click(page, "Copy link");
  await sees(page, "This link leaves out “big.csv”");
  const link = new URL(page.url()).hash;
  await visit(page, "#spice");
  await visit(page, link);
  await sees(page, "“big.csv”, was too large to travel");
  await page.locator("input[type=file]").setInputFiles(path);
  await says(page, "5 per wood and 6 per clay.");
  assert.ok(await page.getByRole("radio", { name: "Whole" }).isChecked());
  await page.goBack();
  await upload(page, "other.csv", "iron,VP\n2,1\n4,2");
  await says(page, "1/2 per iron.");
});
