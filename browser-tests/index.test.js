import assert from "node:assert/strict";
import { test } from "node:test";

import { assertAccessible, open, pageOf, rules } from "./site.js";

const shown = (page) =>
  page.locator("[data-id]:visible").evaluateAll((rows) => rows.map((row) => row.dataset.id));
const idsOf = (wanted) => rules.filter(wanted).map(({ id }) => id);
const everything = idsOf(() => true);
const some = rules.findLast((rule) => rule.requirement && rule.status !== "retired");

for (const fromFile of [false, true]) {
  test(`search finds a rule by ID, title and text, ${fromFile ? "from a file" : "served"}`, async (t) => {
    const page = await open(t, "index.html", { fromFile });
    assert.deepEqual(await shown(page), everything);
    for (const query of [some.id, some.title.toUpperCase(), some.summary.replaceAll("`", "")]) {
      await page.getByRole("searchbox").fill(query);
      const ids = await shown(page);
      assert(ids.includes(some.id) && ids.length < rules.length / 4, `${query}: ${ids}`);
    }
    await page.getByRole("table").getByRole("link", { name: some.title }).click();
    await page.waitForURL(`**/${pageOf(some)}`);
    assert.equal(await page.locator("h1").textContent(), some.title);
  });
}

test("a search without matches says so, and can be cleared", async (t) => {
  const page = await open(t, "index.html?q=<img src=x onerror=alert(1)>");
  assert.deepEqual(await shown(page), []);
  assert(await page.getByText("No rule matches").isVisible());
  assert.equal(await page.getByRole("status").textContent(), `0 of ${rules.length} rules`);
  await assertAccessible(page);

  await page.getByRole("button", { name: "Clear the filters" }).click();
  assert.deepEqual(await shown(page), everything);
  assert.equal(new URL(page.url()).search, "");
});

const appliesIn = (version) => (rule) => {
  const table = rule.applicability?.protocolVersions;
  return rule.status !== "retired" && (table === "independent" || table[version] === "applies");
};
const FILTERS = [
  ["owner", some.owner, (rule) => rule.owner === some.owner],
  ["surface", "Tool", (rule) => rule.surface.split(", ").includes("Tool")],
  ["kind", some.kind, (rule) => rule.kind === some.kind],
  ["level", some.requirement, (rule) => rule.requirement === some.requirement],
  ["version", "2024-11-05", appliesIn("2024-11-05")],
];

for (const [name, value, wanted] of FILTERS) {
  test(`the ${name} filter selects its rules, and survives a reload`, async (t) => {
    const page = await open(t, "index.html");
    await page.locator(`select[name=${name}]`).selectOption(value);
    assert.notDeepEqual(idsOf(wanted), everything);
    assert.deepEqual(await shown(page), idsOf(wanted));
    assert.equal(new URL(page.url()).searchParams.get(name), value);
    await page.reload();
    assert.deepEqual(await shown(page), idsOf(wanted));
  });
}

test("filters in a URL combine, and an unknown value is dropped", async (t) => {
  const page = await open(t, "index.html?owner=mcp&version=2024-11-05&kind=nonsense");
  assert.deepEqual(await shown(page), idsOf((rule) => rule.owner === "mcp" && appliesIn("2024-11-05")(rule)));
  assert.equal(new URL(page.url()).search, "?owner=mcp&version=2024-11-05");
});

test("the matrix has each rule's cells", async (t) => {
  const page = await open(t, "index.html");
  const rule = rules.find((it) => Object.values(it.applicability.protocolVersions).includes("not-applicable"));
  const cells = await page.locator(`[data-id="${rule.id}"] .dot`).allTextContents();
  assert.deepEqual(cells, Object.values(rule.applicability.protocolVersions));
});
