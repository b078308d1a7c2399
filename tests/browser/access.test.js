// The page for everyone: by axe's rules, in both colour schemes, on a phone, and by keyboard.
import test from "node:test";
import { assertAccessible, assertFitsWidth, PHONE, sees, useBrowser } from "./browser.js";

const site = useBrowser();

/** Links that between them fill every panel, with the last words that each puts on the page. */
const VIEWS = {
  light: [
    ["#pirates?proposal=50,0,25,0,25&rules.greed=2", "Your plan passes"],
    ["#penney?tosses=20", "Open with"],
    ["#spice?table=Name,a,b,VP%0Ax,1,1,2%0Ay,2,2,5&quotes=ab&trades=a>b&negative=true", "Gain"],
  ],
  dark: [
    ["#pirates?pirates=30&coins=5&proposal=1", "No plan can save"],
    ["#penney?game.kind=deck&pattern=BBB", "Open with"],
    ["#spice?bonuses.base=true", "Gain"],
  ],
};

for (const [colorScheme, screen] of [
  ["light", {}],
  ["dark", PHONE],
]) {
  test(`axe finds nothing, ${colorScheme}, ${screen.viewport ? "on a phone" : "on a desktop"}`, async (t) => {
    const page = await site.open(t, "", { colorScheme, refusals: true, ...screen });
    for (const [link, words] of VIEWS[colorScheme]) {
      await page.goto(`${site.service.url}/${link}`);
      await sees(page, words);
      await assertAccessible(page);
      await assertFitsWidth(page);
    }
  });
}

test("the keyboard alone picks a puzzle, spells a pattern and plays", async (t) => {
  const page = await site.open(t);
  const operate = async (role, name) => {
    const focused = page.getByRole(role, { name }).and(page.locator(":focus"));
    for (let tabs = 0; tabs < 30 && (await focused.count()) === 0; tabs++)
      await page.keyboard.press("Tab");
    await focused.press("Enter");
  };
  await operate("link", "Penney");
  await sees(page, "THH beats HHT");
  await operate("button", "Add H");
  await sees(page, "H and T are evenly matched");
  await operate("button", "Play a game");
  await sees(page, "After 1 game");
});
