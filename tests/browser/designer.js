// What a designer does on the Spice tab, and what comes back.
import { readFile } from "node:fs/promises";
import { panel, rowsOf, sees, settled } from "./browser.js";

export const click = (page, name) => page.getByRole("button", { name }).click();
export const says = (page, words) => sees(panel(page, "The rule"), words);

export async function rowsIn(page, name) {
  await settled(page);
  const rows = await rowsOf(page, name);
  return rows.map((row) => row.map((cell) => cell.replaceAll("\u00a0", " ")));
}

export const upload = (page, name, content) =>
  page
    .locator("input[type=file]")
    .setInputFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });

export async function sheetBack(page) {
  const download = page.waitForEvent("download");
  await click(page, "Download the sheet");
  return (await readFile(await (await download).path(), "utf8")).split("\r\n");
}
