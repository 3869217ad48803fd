import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, assertAccessible, assertFits, go, visit } from "./browser.js";
import { build, draft } from "./site.js";

const [OLD, NEW] = ["0.9.0/mcp/icon-members/index.html", "0.10.0-draft.1/mcp/icon-fields/index.html"];
const overview = { "OVERVIEW.md": () => "# Rules\n\n## Stages\n\nThey run in order.\n" };
const settings = (text) => text.replace("paths:", "paths:\n  overview: OVERVIEW.md");
const site = build(
  "--spec",
  draft({ ...overview, "mcprules.yaml": settings }),
  "--spec",
  draft({
    ...overview,
    "mcprules.yaml": (text) => settings(text).replace("version: 0.9.0", "version: 0.10.0-draft.1"),
    "rules/document.yaml": (text) => text.replace("id: mcp.icon.members", "id: mcp.icon.fields"),
  }),
);

async function switchVersion(page, ending) {
  await page.locator(".edition summary").click();
  await page.locator(".edition a:not([aria-current])").click();
  await page.waitForURL((url) => url.href.endsWith(ending));
}

test("the old page of a renamed rule links to the new one", async (t) => {
  const page = await visit(t, site, OLD);
  const text = await page.locator("main").innerText();
  assert(text.includes("mcp.icon.members became mcp.icon.fields") && !text.includes("renamed from"));
  await assertAccessible(page);
  await page.locator(".callout").getByRole("link", { name: "mcp.icon.fields" }).click();
  await page.waitForURL(`**/${NEW}`);
  assert.equal(await page.locator(".callout.renamed").count(), 0);
});

test("the switcher keeps the rule, the section, the page and the filters", async (t) => {
  const page = await visit(t, site, `${OLD}#required-by`);
  await switchVersion(page, `${NEW}#required-by`);
  await page.locator("#details").evaluate((it) => it.scrollIntoView());
  await page.setViewportSize({ width: 1440, height: 300 });
  await switchVersion(page, `${OLD}#details`);

  for (const path of ["overview.html", "unchecked.html", "index.html?level=should"]) {
    await go(page, `../../../0.9.0/${path}`);
    await switchVersion(page, `draft.1/${path}`);
    await go(page, `../${OLD}`);
  }
});

test("on a phone, the switcher is on the screen", async (t) => {
  const page = await visit(t, site, OLD, PHONE);
  await page.locator(".edition summary").click();
  const { x, width } = await page.locator(".edition .popup").boundingBox();
  assert(x >= 0 && x + width <= PHONE.viewport.width);
  await assertAccessible(page);
});

for (const path of ["index.html", "changes.html"]) {
  test(`${path} above the versions is accessible and fits a phone`, async (t) => {
    const page = await visit(t, site, path, { ...PHONE, colorScheme: "dark" });
    await assertAccessible(page);
    await assertFits(page);
  });
}
