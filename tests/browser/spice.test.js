import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import test from "node:test";
import {
  assertFitsWidth,
  complaintAt,
  PHONE,
  rowsOf,
  sees,
  settled,
  useBrowser,
} from "./browser.js";

const site = useBrowser();

const valuesOf = async (page) =>
  (await rowsOf(page, "Each value")).map((row) => `${row[0]} ${row[1]}`);

async function upload(page, name, buffer) {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Choose a file" }).click();
  await (await chooser).setFiles({ name, mimeType: "text/csv", buffer });
}

test("Century opens solved, sorts, takes bonuses, and prices cards and trades", async (t) => {
  const page = await site.open(t, "#spice");
  await sees(page, "24 of the 36");
  assert.deepEqual(await valuesOf(page), ["Y 1", "R 2", "G 3", "B 4"]);
  await page.getByRole("img", { name: "points against its worth" }).waitFor();

  const topCard = async () => (await rowsOf(page, "The cards"))[0];
  assert.equal((await topCard()).at(-1), "+2");
  await page.getByRole("button", { name: "Points" }).click();
  assert.equal((await topCard())[1], "20");
  await page.getByRole("button", { name: "Points" }).click();
  assert.deepEqual(await topCard(), ["YYRR", "6", "6", "0"]);

  await page.getByLabel("A bonus for variety").check();
  await page.getByLabel("Its cost").fill("YRGB");
  await page.getByLabel("What you give").fill("B > YR\nYY > B");
  await page.waitForURL(/trades=/);
  await settled(page);
  await sees(page, "all 36");
  assert.deepEqual(await rowsOf(page, "Fair points"), [["YRGB", "12"]]);
  assert.deepEqual(await rowsOf(page, "The trades"), [
    ["YY", "B", "2"],
    ["B", "YR", "−1"],
  ]);

  await page.getByLabel("A bonus for variety").uncheck();
  await page.getByRole("radio", { name: "Worst error" }).check();
  await sees(page, "Least worst error");
});

test("values that the cards leave open show their spans and the reason", async (t) => {
  const page = await site.open(t, "#spice", { refusals: true });
  await page
    .getByLabel("Your own cards")
    .fill("wood\tclay\tore\tVP\n1\t1\t0\t4\n2\t2\t1\t11\n0\t0\t2\t6");
  await sees(page, "Several fits are equally good");
  const spans = (await rowsOf(page, "Each value")).map((row) =>
    row[3].replace(" at its bound", ""),
  );
  assert.deepEqual(spans, ["0 to 4", "0 to 4", "fixed"]);

  await page.getByText("Constrain the values").click();
  await page.getByLabel("Bounds").fill("wood is 1");
  assert.match(await complaintAt(page, "Bounds"), /should look like/);
  await page.getByLabel("Bounds").fill("wool = 1");
  await sees(page, /"wool"/);
  await page.getByLabel("Bounds").fill("wood = 1");
  await sees(page, "The one best fit");
  assert.deepEqual(await valuesOf(page), ["wood 1", "clay 3", "ore 3"]);
});

test("an upload keeps its encoding, its roles can be changed, and its link opens", async (t) => {
  const page = await site.open(t, "#spice", { refusals: true });
  const text = "Carte;Blé;Café;Prestige gagné\nA;1;0;1,5\nB;0;1;2\nC;2;1;5\n";
  await upload(page, "l'été.csv", Buffer.from(text, "latin1"));
  await sees(page, /Windows-1252 text, semicolon/i);
  await page.getByLabel("Role of Prestige gagné").selectOption("Points");
  await sees(page, "all 3");
  assert.deepEqual(await valuesOf(page), ["Blé 3/2 (1.5)", "Café 2"]);

  await page.getByLabel("Role of Café").selectOption("Ignored");
  await sees(page, "1 of the 3");
  await page.reload();
  await sees(page, "1 of the 3");
  assert.deepEqual(await valuesOf(page), ["Blé 5/2 (2.5)"]);
  await page.getByRole("button", { name: "Forget my choice" }).click();
  await page.waitForURL((url) => !url.hash.includes("roles"));
});

test("a table's faults come with buttons that mend them", async (t) => {
  const page = await site.open(t, "#spice?table=wood,mana%0A1,2%0A2,4%0A3,6%0A4,", {
    refusals: true,
  });
  await page.getByLabel("Role of mana").selectOption("Points");
  await page.getByRole("button", { name: /^Skip|^Leave out/ }).click();
  await sees(page, "all 3");
});

test("a dropped file's names stay text, on the page and in the download", async (t) => {
  const markup = "<img src=x onerror=alert(1)>";
  const names = [markup, "=1+1", "@SUM(A1)", "a;-2+3"];
  const rows = names.map(
    (name, index) => `${name}\t${[3, 1, 2, 4][index]}\t${[6, 2, 4, 7][index]}`,
  );
  const page = await site.open(t, "#spice");
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "<b>cards.tsv"));
      return transfer;
    },
    ["Name\t+constructor\tVP", ...rows].join("\n"),
  );
  await page.getByRole("heading", { level: 1 }).dispatchEvent("drop", { dataTransfer });
  await sees(page, "3 of the 4");
  assert.equal((await rowsOf(page, "The cards"))[0][1], markup);
  assert.equal(await page.locator("main img").count(), 0);

  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download the cards" }).click();
  assert.deepEqual((await readFile(await (await download).path(), "utf8")).split("\r\n"), [
    `\ufeff"Card","'+constructor","Points","Worth","Surplus"`,
    `"${markup}",3,6,6,0`,
    `"'=1+1",1,2,2,0`,
    `"'@SUM(A1)",2,4,4,0`,
    `"a;'-2+3",4,7,8,-1`,
    "",
  ]);
});

test("50,000 cards are paged, and their link asks for the file", async (t) => {
  const rows = Array.from({ length: 50_000 }, (_, card) => {
    const [wood, clay] = [card % 41, card % 43];
    return `${wood},${clay},${2 * wood + 3 * clay + (card % 10 === 0 ? (card % 7) + 1 : 0)}`;
  });
  const page = await site.open(t, "#spice", PHONE);
  await upload(page, "big.csv", Buffer.from(["wood,clay,VP", ...rows].join("\n")));
  await sees(page, "45,000 of the 50,000");
  await page.getByRole("img", { name: "points against its worth" }).waitFor();
  assert.ok((await page.locator("*").count()) < 2000);
  await assertFitsWidth(page);

  assert.equal(new URL(page.url()).hash, "#spice?file=big.csv&omitted=true");
  await page.reload();
  await sees(page, "too large to travel");
});
