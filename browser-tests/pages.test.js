import assert from "node:assert/strict";
import { test } from "node:test";

import { CHROMIUM_ONLY, PHONE, assertAccessible, assertFits } from "./browser.js";
import { has, open, pageOf, pageWith, rules } from "./site.js";

const rule = rules.at(-1);
const background = (page) => page.evaluate(() => getComputedStyle(document.body).backgroundColor);

// One page of each sort, and a rule's page for each part that only some have.
const PARTS = ["The fix", "<strong>Operation", "Arbitration", "tone warning", "<blockquote><details", "tone missing"];
const SAMPLE = new Set([
  ...["index.html", "overview.html", "unchecked.html", "source/view-fixtures.html"].filter(has),
  ...PARTS.map(pageWith).filter(Boolean),
]);

for (const path of SAMPLE) {
  test(`${path} is accessible in both themes and fits a phone`, async (t) => {
    const page = await open(t, path, { colorScheme: "light" });
    await assertAccessible(page);
    await page.getByRole("button", { name: "Dark theme" }).click();
    await page.setViewportSize(PHONE.viewport);
    await assertAccessible(page);
  });
}

test("no page is wider than a phone", async (t) => {
  const page = await open(t, "index.html", PHONE);
  const index = page.url();
  for (const path of [...SAMPLE, ...rules.map(pageOf)]) {
    await page.goto(new URL(path, index).href);
    await assertFits(page);
  }
});

test("the theme follows the system until it is chosen, and the choice lasts", CHROMIUM_ONLY, async (t) => {
  const page = await open(t, "index.html", { colorScheme: "light" });
  const light = await background(page);
  await page.emulateMedia({ colorScheme: "dark" });
  assert.notEqual(await background(page), light);

  await page.getByRole("button", { name: "Dark theme", pressed: true }).click();
  assert.equal(await background(page), light);
  await page.goto(new URL(pageOf(rule), page.url()).href);
  assert.equal(await background(page), light);
});

test("on a phone, the menu leads to another rule", async (t) => {
  const page = await open(t, pageOf(rule), PHONE);
  const other = rules.at(-2);
  const link = page.getByRole("navigation", { name: "Site" }).getByRole("link", { name: other.title });
  assert(await link.isHidden());
  await page.getByRole("button", { name: "Menu" }).click();
  await assertAccessible(page);
  await link.click();
  await page.waitForURL(`**/${pageOf(other)}`);
});

test("on a phone, opening and closing the menu keeps the reading position", async (t) => {
  const page = await open(t, `${pageOf(rule)}#examples`, PHONE);
  const position = () => page.evaluate(() => scrollY);
  const before = await position();
  assert(before > 500);
  const { x, y } = await page.getByRole("button", { name: "Menu" }).boundingBox();
  const tap = () => page.mouse.click(x + 10, y + 10);
  for (const close of [tap, () => page.keyboard.press("Escape")]) {
    await tap();
    assert(await page.locator("h1").isHidden());
    await close();
    assert(Math.abs((await position()) - before) <= 1, "Firefox rounds by a pixel, and no more");
  }
});

test("the keyboard skips to the content, and the sidebar marks the rule", async (t) => {
  const page = await open(t, pageOf(rule), { fromFile: true });
  await page.keyboard.press("Tab");
  assert.equal(await page.locator(":focus").textContent(), "Skip to the content");
  assert.equal(await page.locator(".side [aria-current]").textContent(), rule.title);
});

test("without JavaScript, all rules and their examples can be read", CHROMIUM_ONLY, async (t) => {
  const page = await open(t, "index.html", { javaScriptEnabled: false, ...PHONE });
  assert.equal(await page.locator("[data-id]:visible").count(), rules.length);
  assert.equal(await page.locator("button:visible, input:visible, select:visible").count(), 0);

  await page.getByRole("link", { name: rule.title }).click();
  await page.waitForURL(`**/${pageOf(rule)}`);
  assert.equal(await page.locator(".example:visible").count(), rule.fixtures.length);
  assert(await page.getByRole("link", { name: "All rules" }).isVisible());
});
