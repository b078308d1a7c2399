// Problems stand beside their controls, in view, and their fixes change the form.
import assert from "node:assert/strict";
import test from "node:test";
import { assertAccessible, assertInView, complaintAt, sees, useBrowser } from "./browser.js";

const site = useBrowser();

test("a fix flows into the controls and the link, and Back undoes it", async (t) => {
  const link = "#pirates?rules.quorum=1&rules.strict=true";
  const page = await site.onPhone(t, link);
  const strict = "A plan needs more than that share";
  assert.equal(await complaintAt(page, strict), "No plan can get more than every vote.");
  const fix = page.getByRole("button", { name: "Let every vote be enough" });
  await assertInView(fix);
  await assertAccessible(page);
  await fix.click();
  await page.waitForURL("**/#pirates?rules.quorum=1");
  assert.equal(await page.getByLabel(strict).isChecked(), false);
  assert.equal(await page.locator(".problem, [aria-invalid]").count(), 0);
  await page.goBack();
  await fix.waitFor();

  await page.goto(`${site.service.url}/#pirates?pirates=10^15&rules.quorum=2/3&rules.greed=2`);
  await page.getByRole("button", { name: "Do without rules other than" }).click();
  await page.waitForURL((url) => !url.hash.includes("rules"));
  await sees(page, "437,050,046,578,488 pirates go overboard");
});

test("a problem far from the control in use is announced, and leaves the typist be", async (t) => {
  const page = await site.onPhone(t, "#pirates?proposal=50,0,25,0,25");
  await sees(page, "Your plan passes");
  const crew = page.getByLabel("Pirates", { exact: true });
  await crew.fill("6");
  const reminder = page.getByRole("complementary", { name: "Problem" });
  await sees(reminder, "one amount for each pirate");
  await assertInView(crew);
  await reminder.getByRole("button", { name: "Show" }).click();
  await assertInView(page.locator(".problem"));
  await reminder.waitFor({ state: "hidden" });
});
