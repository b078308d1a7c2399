// Starts the real service and the system's Chromium for a file of tests.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { after, before } from "node:test";
import { chromium } from "playwright-core";
import { startService } from "../support/service.js";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const QUIET = ["--disable-gpu", "--disable-quic"];
const DESKTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 360, height: 740 } };

/** The program that a variable names, or else the first of these names on PATH. */
export function findProgram(variable, ...names) {
  const places = process.env.PATH.split(delimiter).flatMap((folder) =>
    names.map((name) => join(folder, name)),
  );
  const found = process.env[variable] ?? places.find(existsSync);
  if (!found)
    throw new Error(`${names[0]} is not on PATH. Install it, or set ${variable} to its path.`);
  return found;
}

/** The headless shell takes half the time of the whole browser. */
export const launch = () =>
  chromium.launch({
    executablePath: findProgram(
      "CHROMIUM",
      "chromium-headless-shell",
      "chromium",
      "chromium-browser",
    ),
    args: QUIET,
  });

/** A new page, and a list that gathers the errors in its console and any foreign requests. */
async function watchedPage(browser, { base, refusals = false, ...options }) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  const page = await context.newPage();
  const faults = [];
  page.setDefaultTimeout(30_000);
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => {
    // Chromium itself logs every refused request.
    const expected = refusals && message.text().startsWith("Failed to load resource");
    if (message.type() === "error" && !expected) faults.push(message.text());
  });
  page.on("request", (request) => {
    if (!request.url().startsWith(`${base}/`)) faults.push(`fetched ${request.url()}`);
  });
  return { page, faults };
}

export function useBrowser() {
  let shared;
  /** Follows a link on a page that the file's tests share, as loading the page costs most. */
  async function follow(t, link, { viewport }) {
    const base = site.service.url;
    shared ??= await watchedPage(site.browser, { base, refusals: true, viewport });
    const { page, faults } = shared;
    t.after(async () => {
      await page.unrouteAll({ behavior: "ignoreErrors" });
      assert.deepEqual(faults.splice(0), []);
    });
    await page.setViewportSize(viewport);
    await page.goto(`${base}/${link}`);
    await settled(page);
    return page;
  }
  const site = {
    /** Opens the page afresh. The test fails on any fault. */
    async open(t, link = "", { base = site.service.url, ...options } = {}) {
      const { page, faults } = await watchedPage(site.browser, { base, ...options });
      t.after(async () => {
        await page.context().close();
        assert.deepEqual(faults, []);
      });
      await page.goto(`${base}/${link}`);
      return page;
    },
    onPhone: (t, link) => follow(t, link, PHONE),
    onDesktop: (t, link) => follow(t, link, DESKTOP),
  };
  before(async () => {
    [site.service, site.browser] = await Promise.all([startService("--workers", "2"), launch()]);
  });
  after(() => Promise.all([site.browser?.close(), site.service?.stop()]));
  return site;
}

export const panel = (page, name) => page.getByRole("region", { name });

/** Waits until the words stand in this part of the page, and not in an answer that is greyed out. */
export async function sees(scope, words) {
  const current = scope.locator(":not([inert], [inert] *)");
  await scope.getByText(words).and(current).first().waitFor();
}

/** Waits until every panel has its answer and its pictures. An edit must have been sent first. */
export const settled = (page) =>
  page
    .locator('[aria-busy="true"], .working, .figure:empty')
    .first()
    .waitFor({ state: "detached" });

/** The text of a table's body, as rows of cells. */
export const rowsOf = (scope, name) =>
  scope
    .getByRole("group", { name, exact: true })
    .locator("tbody tr")
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));

/** Waits for a field to be marked as wrong, and gives the words that describe it. */
export async function complaintAt(page, label) {
  const field = page.getByLabel(label, { exact: true }).and(page.locator("[aria-invalid]"));
  const [id] = (await field.getAttribute("aria-describedby")).split(" ");
  assert.ok(await field.isVisible());
  return page.locator(`#${id} .problem .reason`).textContent();
}

/** Waits for a warning at the control with this label, and gives its words. */
export const warningAt = (page, label) =>
  page
    .locator(".field", { has: page.getByLabel(label, { exact: true }) })
    .locator(".warning .reason")
    .textContent();

/** Waits until the whole of an element is on the screen. */
export async function assertInView(locator) {
  const element = await locator.elementHandle();
  await locator.page().waitForFunction((target) => {
    const { top, bottom, height } = target.getBoundingClientRect();
    return height > 0 && top >= 0 && bottom <= innerHeight + 1;
  }, element);
}

/** Picks from a panel's Copy menu, and gives the text. */
export async function copied(scope, choice) {
  const menu = scope.getByRole("button", { name: "Copy", exact: true });
  if ((await menu.getAttribute("aria-expanded")) === "true") await menu.click();
  await menu.click();
  await scope.getByRole("button", { name: choice, exact: true }).click();
  return scope.getByLabel("Text to copy").inputValue();
}

export async function assertAccessible(page) {
  await settled(page);
  await page.evaluate(AXE);
  const { violations } = await page.evaluate(() => axe.run({ resultTypes: ["violations"] }));
  const found = violations.map(
    ({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`,
  );
  assert.deepEqual(found, []);
}

export async function assertFitsWidth(page) {
  await settled(page);
  const spare = await page.evaluate(() => innerWidth - document.documentElement.scrollWidth);
  assert.ok(spare >= 0, `the page is ${-spare}px too wide`);
}
