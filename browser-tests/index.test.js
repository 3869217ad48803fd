import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, afterComingBack, assertAccessible, assertFits } from "./browser.js";
import { open, rules } from "./site.js";

const shown = (page) =>
  page.locator("[data-id]:visible").evaluateAll((rows) => rows.map((row) => row.dataset.id));
const idsOf = (wanted) => rules.filter(wanted).map(({ id }) => id);
const everything = idsOf(() => true);
const choose = (page, name, value) => page.locator(`select[name=${name}]`).selectOption(value);
const queryOf = (page) => page.evaluate(() => location.search);

test("a search without matches says so, and can be cleared", async (t) => {
  const page = await open(t, "index.html?q=<xmp onerror=alert(quux)>");
  assert.deepEqual(await shown(page), []);
  assert(await page.getByText("Nothing matches").isVisible());
  assert.equal(await page.getByRole("status").textContent(), `0 of ${rules.length} rules`);
  await assertAccessible(page);

  await page.getByRole("button", { name: "Clear the filters" }).click();
  assert.deepEqual(await shown(page), everything);
  assert.equal(await queryOf(page), "");
});

const appliesIn = (version) => (rule) => {
  const table = rule.applicability?.protocolVersions;
  return rule.status !== "retired" && (table === "independent" || table[version] === "applies");
};
const reportsErrors = (rule) => rule.fixtures.some(({ outcome }) => outcome === "error");
const FILTERS = [
  ["owner", "mcpdesc", (rule) => rule.owner === "mcpdesc"],
  ["surface", "Tool", (rule) => rule.surface.includes("Tool") || /^[^.]*\.tool/.test(rule.id)],
  ["kind", "semantic", (rule) => rule.kind === "semantic"],
  ["level", "must", (rule) => (rule.requirement ? rule.requirement === "must" : reportsErrors(rule))],
  ["version", "2024-11-05", appliesIn("2024-11-05")],
];

for (const [name, value, wanted] of FILTERS) {
  test(`the ${name} filter selects its rules, and survives a reload`, async (t) => {
    const page = await open(t, "index.html");
    await choose(page, name, value);
    assert.notDeepEqual(idsOf(wanted), everything);
    assert.deepEqual(await shown(page), idsOf(wanted));
    assert.equal(await queryOf(page), `?${name}=${value}`);
    await page.reload();
    assert.deepEqual(await shown(page), idsOf(wanted));
  });
}

test("there are about ten surfaces, and a record's own spelling selects its group", async (t) => {
  const page = await open(t, "index.html?surface=ResourceTemplate");
  assert((await page.locator("[name=surface] option").count()) <= 12);
  const ids = await shown(page);
  assert(idsOf((rule) => /Resource ?Template/.test(rule.surface)).every((id) => ids.includes(id)));
  assert.notDeepEqual(ids, everything);
});

test("filters in a URL combine in any case, and an unknown value is named", async (t) => {
  const page = await open(t, "index.html?owner=mcp&level=MUST&kind=nonsense");
  assert.deepEqual(await shown(page), idsOf((rule) => rule.owner === "mcp" && FILTERS[3][2](rule)));
  assert.match(await page.getByRole("alert").textContent(), /no kind “nonsense”/);
  await choose(page, "kind", "semantic");
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("Back undoes one filter, or one spell of typing, and Forward redoes it", async (t) => {
  const page = await open(t, "index.html");
  const state = async () => [await queryOf(page), await shown(page), await page.getByRole("searchbox").inputValue()];
  const states = [await state()];
  for (const step of [
    () => choose(page, "owner", "mcp"),
    () => page.getByRole("searchbox").pressSequentially("schema"),
    () => choose(page, "level", "must"),
    () => choose(page, "kind", "structural"),
  ]) {
    await step();
    states.push(await state());
  }
  const travel = (steps) =>
    page.evaluate((steps) => new Promise((done) => ((onpopstate = () => done()), history.go(steps))), steps);
  for (const earlier of states.slice(0, -1).reverse()) {
    await travel(-1);
    assert.deepEqual(await state(), earlier);
  }
  await travel(2);
  assert.deepEqual(await state(), states[2]);
});

test("Back from a rule finds the list as it was, in the theme that was chosen there", async (t) => {
  const page = await open(t, "index.html", { colorScheme: "light" });
  await choose(page, "kind", "semantic");
  await page.getByRole("searchbox").fill("meta");
  const ids = await shown(page);
  const read = () => [
    [...document.querySelectorAll(".filters [name]")].map(({ value }) => value).join(""),
    [...document.querySelectorAll("[data-id]")].map((row) => row.dataset.id),
    getComputedStyle(document.documentElement).colorScheme,
  ];
  const found = await afterComingBack(page, read, async () => {
    await page.locator(".catalog a").first().click();
    await page.waitForURL(/\/mcp\//);
    await page.getByRole("button", { name: "Dark theme" }).click();
  });
  assert.deepEqual(found, ["metasemantic", ids, "dark"]);
});

test("each cell has the record's word, and says whether the rule can report", async (t) => {
  const page = await open(t, "index.html");
  const cells = (id, part) => page.locator(`[data-id="${id}"] td ${part}`).allTextContents();
  const [can, never, skipped] = ["can report", "never reports", "skipped"];
  const [modified, output] = ["mcp.annotations.last-modified", "mcp.tool.output-schema"].map(
    (it) => `${it}.protocol-version`,
  );
  assert.deepEqual(await cells(modified, "small"), Array(5).fill("applies"));
  assert.deepEqual(await cells(modified, ".dot"), [can, can, never, never, never]);
  assert.deepEqual(await cells(output, ".dot"), [can, can, skipped, skipped, skipped]);
  const legend = await page.getByRole("list", { name: "Legend" }).innerText();
  assert([can, never, skipped].every((label) => legend.includes(label)));
});

test("the table fits every width", async (t) => {
  const page = await open(t, "index.html");
  for (const width of [320, 480, 737, 770, 800, 960, 961, 980, 1000, 1100, 1120, 1150, 1249]) {
    await page.setViewportSize({ width, height: 800 });
    await assertFits(page);
  }
});

for (const [screen, options] of [["a wide screen", {}], ["a phone", PHONE]]) {
  test(`on ${screen}, the focus never hides behind the sticky row`, async (t) => {
    const page = await open(t, "index.html", options);
    await page.locator(".catalog a").nth(50).focus();
    for (let step = 0; step < 25; step++) {
      await page.keyboard.press("Shift+Tab");
      const focus = await page.locator(":focus").boundingBox();
      const row = await page.locator(".catalog thead th").last().boundingBox();
      assert(focus.y >= row.y + row.height, `step ${step}`);
    }
  });
}
