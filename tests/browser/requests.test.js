// What holds for every request: errors, slowness, order, copies, and a proxy's prefix.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import test, { after } from "node:test";
import { promisify } from "node:util";
import { startNginx } from "../support/nginx.js";
import {
  assertFitsWidth,
  complaintAt,
  copied,
  panel,
  sees,
  settled,
  useBrowser,
} from "./browser.js";

const site = useBrowser();
const crewField = (page) => page.getByLabel("Pirates", { exact: true });

/** Lets the classic case load, then holds back requests for this many pirates until `release`. */
async function holdBack(page, pirates) {
  await sees(page, "Pirate 1 keeps 98");
  await settled(page);
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route("**/pirates", async (route) => {
    if (route.request().postDataJSON().pirates === pirates) await released;
    await route.continue();
  });
  return release;
}

test("an error stands beside its field, which is unfolded, and goes when mended", async (t) => {
  const page = await site.onPhone(t, "#pirates");
  const release = await holdBack(page, 5);
  await page.getByText("Change the rules").click();
  await page.getByLabel("Greed").fill("1 1 lots 1 1");
  await page.getByText("Change the rules").click();
  release();
  assert.match(await complaintAt(page, "Greed"), /^Pirate 3's greed/);
  assert.equal(await panel(page, "The split").locator(".answer[inert]").count(), 1);

  await page.getByRole("button", { name: "Greed" }).click();
  await page.keyboard.press("Control+A");
  await page.keyboard.type("2");
  await sees(page, "Pirate 1 keeps 96");
  assert.equal(await page.locator("[aria-invalid]").count(), 0);
});

test("a slow request says so, can be cancelled, and can be tried again", async (t) => {
  const page = await site.onPhone(t, "#pirates");
  const release = await holdBack(page, 7);
  const sent = page.waitForRequest("**/pirates");
  await crewField(page).fill("7");
  await sent;
  await sees(page, "Working…");
  const dropped = page.waitForEvent("requestfailed");
  await panel(page, "The split").getByRole("button", { name: "Cancel" }).click();
  assert.equal((await dropped).postDataJSON().pirates, 7);
  release();
  await page.getByRole("button", { name: "Try again" }).click();
  await sees(page, "Pirate 1 keeps 97");
});

test("a late answer never replaces a newer one", async (t) => {
  const page = await site.open(t);
  await sees(page, "Pirate 1 keeps 98");
  // This answer has arrived whole, so dropping the connection cannot stop it.
  await page.evaluate(() => {
    const { json } = Response.prototype;
    const [arrived, released] = [Promise.withResolvers(), Promise.withResolvers()];
    Object.assign(window, { arrived, released });
    Response.prototype.json = async function () {
      const answer = await json.call(this);
      if (answer.pirates !== 7) return answer;
      arrived.resolve();
      await released.promise;
      return answer;
    };
  });
  await crewField(page).fill("7");
  await page.evaluate(() => window.arrived.promise);
  await crewField(page).fill("9");
  await sees(page, "Pirate 1 keeps 96");
  await page.evaluate(async () => {
    window.released.resolve();
    await new Promise(requestAnimationFrame);
  });
  assert.match(await panel(page, "The split").textContent(), /Pirate 1 keeps 96/);
});

test("a proxy's refusal is put in words, and a burst of typing is one request", async (t) => {
  const page = await site.onPhone(t, "#pirates");
  await sees(page, "Pirate 1 keeps 98");
  await settled(page);
  const sent = [];
  await page.route("**/pirates", (route) => {
    sent.push(route.request().postDataJSON().pirates);
    return route.fulfill({ status: 429, body: "<html>Slow down</html>" });
  });
  await crewField(page).evaluate((input) => {
    for (const digit of "123") {
      input.value += digit;
      input.dispatchEvent(new Event("input", { bubbles: true }));
    }
  });
  await sees(page, "Too many requests");
  assert.deepEqual(sent, [5123]);
});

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

test("the copied curl command gives the same answer in a shell", async (t) => {
  const faces = "'\"$`\\!";
  const link = new URLSearchParams({ "game.kind": "die", "game.faces": faces, pattern: faces });
  const page = await site.onDesktop(t, `#penney?${link}&length=1`);
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await copied(panel(page, "The odds"), "curl command");
  await sees(page, "Copied.");
  const command = await page.evaluate(() => navigator.clipboard.readText());
  const env = { ...process.env, no_proxy: "127.0.0.1" };
  const { stdout } = await promisify(execFile)("sh", ["-c", command], { env });
  assert.equal(JSON.parse(stdout).players[0].pattern, faces);
});

// A test's own hooks stop at the first that fails, which would leave nginx running.
let proxy;
after(() => proxy?.stop());

test("all three puzzles work behind nginx's path prefix", async (t) => {
  proxy = await startNginx([site.service.port]);
  const page = await site.open(t, "", { base: proxy.url });
  await sees(page, "Pirate 1 keeps 98");
  await page.getByRole("link", { name: "Penney" }).click();
  await sees(page, "Open with");
  await page.getByRole("link", { name: "Spice" }).click();
  await sees(page, "24 of the 36");
  await settled(page);
  const command = await copied(panel(page, "Rank the trades"), "curl command");
  assert.ok(command.includes(`${proxy.url}/spice`));

  const spec = await page.getByRole("link", { name: "openapi.yaml" }).evaluate(({ href }) => href);
  assert.equal(spec, `${proxy.url}/openapi.yaml`);
  assert.match(await (await fetch(spec)).text(), /^openapi:/m);
});
