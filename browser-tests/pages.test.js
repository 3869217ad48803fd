import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, assertAccessible, has, open, pageOf, pageWith, rules, versions } from "./site.js";

const rule = rules.at(-1);
const background = (page) => page.evaluate(() => getComputedStyle(document.body).backgroundColor);

// One page of each sort, and a rule's page for each part that only some have.
const PARTS = ["The fix", "<strong>Operation", "Arbitration", "tone warning", "<blockquote><details"];
const SAMPLE = new Set([
  ...["index.html", "overview.html", "unchecked.html", "source/view-fixtures.html"].filter(has),
  ...(versions.length ? ["../index.html", "../changes.html"] : []),
  ...PARTS.map(pageWith).filter(Boolean),
]);

for (const path of SAMPLE) {
  test(`${path} is accessible in both themes and fits a phone`, async (t) => {
    const page = await open(t, path, { colorScheme: "light" });
    await assertAccessible(page);
    await page.emulateMedia({ colorScheme: "dark" });
    await page.setViewportSize(PHONE.viewport);
    await assertAccessible(page);
  });
}

test("no page is wider than a phone", async (t) => {
  const page = await open(t, "index.html", PHONE);
  const index = page.url();
  for (const path of [...SAMPLE, ...rules.map(pageOf)]) {
    await page.goto(new URL(path, index).href);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width, path);
  }
});

test("the theme follows the system until it is chosen, and the choice lasts", async (t) => {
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

test("the keyboard alone skips to the content, searches and opens a rule", async (t) => {
  const page = await open(t, pageOf(rule), { fromFile: true });
  await page.keyboard.press("Tab");
  assert.equal(await page.locator(":focus").textContent(), "Skip to the content");

  await page.keyboard.press("/");
  await page.keyboard.type(rules[0].id);
  await assertAccessible(page);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.waitForURL(`**/${pageOf(rules[0])}`);
  assert.equal(await page.locator(".side [aria-current]").textContent(), rules[0].title);
});

test("a long listing is folded, yet copied whole", async (t) => {
  const merge = rules.find(({ id }) => id === "mcpdesc.view.merge");
  const page = await open(t, pageOf(merge), { permissions: ["clipboard-read", "clipboard-write"] });
  const listing = page.locator(".example > .code:has([hidden])").first();
  await listing.getByRole("button", { name: "Copy the code" }).click();
  await listing.locator(".copy.done").waitFor();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  assert(JSON.parse(copied).info.name);

  const element = await listing.elementHandle();
  await listing.getByRole("button", { name: "more lines" }).click();
  assert.equal(await element.$$eval("[hidden]", (lines) => lines.length), 0);
});

test("without JavaScript, all rules and their examples can be read", async (t) => {
  const page = await open(t, "index.html", { javaScriptEnabled: false, ...PHONE });
  assert.equal(await page.locator("[data-id]:visible").count(), rules.length);
  assert.equal(await page.locator("button:visible, input:visible, select:visible").count(), 0);

  await page.getByRole("link", { name: rule.title }).click();
  await page.waitForURL(`**/${pageOf(rule)}`);
  assert.equal(await page.locator(".example:visible").count(), rule.fixtures.length);
  assert(await page.getByRole("link", { name: "All rules" }).isVisible());
});

test("the version switcher stays on the rule", { skip: !versions.length && "one version" }, async (t) => {
  const page = await open(t, pageOf(rule));
  await page.locator(".edition summary").click();
  await assertAccessible(page);
  await page.locator(".edition").getByRole("link", { name: versions[1], exact: true }).click();
  await page.waitForURL(`**/${versions[1]}/${pageOf(rule)}`);
});
