import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { assertAccessible, go } from "./browser.js";
import { open, pageOf, readPages, ruleOf, rules, uncheckedRequirements } from "./site.js";

const FIELDS = [
  ["the index", "index.html", ".catalog a"],
  ["the header", pageOf(rules.at(-1)), ".search .popup a"],
];

/** The pages of the first three results of each query. */
const results = (page, links, queries) =>
  page.evaluate(
    ([links, queries]) =>
      queries.map((query) => {
        const input = document.querySelector("input[type=search]");
        input.value = query;
        input.dispatchEvent(new Event("input", { bubbles: true }));
        const first = [...document.querySelectorAll(links)].slice(0, 3);
        return first.map((link) => link.getAttribute("href").replaceAll("../", ""));
      }),
    [links, queries],
  );

test("the messages that the pages show find their rules among the first three", async (t) => {
  const [, path, links] = FIELDS[1];
  const page = await open(t, path);
  const shown = await readPages(page, rules.map(pageOf), (it) =>
    [...it.querySelectorAll(".messages li > p:first-child")].map((message) => message.textContent),
  );
  const all = rules.flatMap((rule, at) => [...new Set(shown[at])].map((message) => ({ rule, message })));
  const found = await results(page, links, all.map(({ message }) => message));
  const missed = all.filter(({ rule }, at) => !found[at].includes(pageOf(rule)));
  t.diagnostic(`${all.length - missed.length} of ${all.length} messages`);
  assert(all.length > rules.length);
  assert(missed.length <= all.length * 0.05, missed.map(({ message }) => message).join("\n"));
});

for (const [name, path, links] of FIELDS) {
  test(`${name} ranks first what a reader's words, a typo or a report mean`, async (t) => {
    const meant = {
      "duplicate tool name": "mcpdesc.protocol-scope.consistency",
      "missing version": "mcpdesc.info.members",
      "mcp.input-reponse.closed": "mcp.input-response.closed",
      "error[mcp.input-response.closed]": "mcp.input-response.closed",
      "json-schema.": "json-schema.tool-schema.valid",
      [rules[9].title.toUpperCase()]: rules[9].id,
      [rules[9].summary]: rules[9].id,
    };
    const found = await results(await open(t, path), links, Object.keys(meant));
    assert.deepEqual(found.map(([first]) => first), Object.values(meant).map(ruleOf).map(pageOf));
  });

  test(`${name} counts its results, and has Enter and the arrows, also from a file`, async (t) => {
    const page = await open(t, path, { fromFile: true });
    const start = page.url();
    const type = async () => {
      await page.keyboard.press("/");
      await page.keyboard.type("icon theme");
      return page.locator(links).evaluateAll((all) => all.map((link) => link.href));
    };
    const found = await type();
    const count = page.locator(".popup [role=status], .key [role=status]");
    assert.equal(parseInt(await count.textContent()), found.length);
    await assertAccessible(page);
    await page.keyboard.press("Enter");
    await page.waitForURL(found[0]);

    await go(page, start);
    await type();
    for (const key of ["ArrowDown", "ArrowUp", "ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    await page.waitForURL(found[1]);
  });

  test(`${name} leads to an unchecked requirement`, async (t) => {
    const { note } = uncheckedRequirements.toSorted((a, b) => b.note.length - a.note.length)[0];
    const page = await open(t, path);
    await page.getByRole("searchbox").fill(note);
    await page.keyboard.press("Enter");
    await page.waitForURL(/unchecked\.html#/);
    assert.equal(await page.locator("li:target > .aside").textContent(), note.replaceAll("`", ""));
  });
}

test("the header passes a long list of results on to the index", async (t) => {
  const page = await open(t, FIELDS[1][1]);
  await page.getByRole("searchbox").fill("tool");
  const count = parseInt(await page.locator(".popup [role=status]").textContent());
  await page.getByRole("link", { name: `Show all ${count}` }).click();
  await page.waitForURL(/index\.html\?q=tool$/);
  assert.equal(await page.locator(".catalog a").count(), count);
});

test("the search library and its licence are those of its package", () => {
  const text = (path) => readFileSync(path, "utf8").replace(/^\/\/# sourceMappingURL.*\n?/m, "");
  const [ours, theirs] = ["crates/docgen/assets/vendor", "browser-tests/node_modules/minisearch"];
  assert(text(`${ours}/minisearch.js`) === text(`${theirs}/dist/umd/index.js`));
  assert.equal(text(`${ours}/minisearch.LICENSE.txt`), text(`${theirs}/LICENSE.txt`));
});
