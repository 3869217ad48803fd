import assert from "node:assert/strict";
import { test } from "node:test";

import { parse } from "yaml";

import { CHROMIUM_ONLY, PHONE, assertAccessible, go, recordCopies } from "./browser.js";
import { has, open, pageOf, pageWith, readPages, ruleOf, rules } from "./site.js";

const pages = rules.map(pageOf);
const proofs = pages.map((path) => path.replace("index.html", "proofs.html")).filter(has);
const isUnique = (list) => new Set(list).size === list.length;

test("each example has its own address, link and title, and its code tells its outcome", async (t) => {
  const page = await open(t, "index.html");
  const all = await readPages(page, pages, (it) =>
    [...it.querySelectorAll(".example")].map((example) => ({
      id: example.id,
      link: example.querySelector("h3 a").getAttribute("href"),
      title: example.querySelector("h3 a").textContent,
      outcome: example.classList[3],
      code: [...example.querySelectorAll(":scope > :not(.fix) + .code pre")].map((pre) => pre.textContent).join(),
    })),
  );
  for (const examples of all) {
    assert(isUnique(examples.map(({ id }) => id)) && isUnique(examples.map(({ title }) => title)));
    for (const { id, link, code, outcome } of examples) {
      assert.equal(link, `#${id}`);
      assert(!examples.some((other) => other.code === code && other.outcome !== outcome), id);
    }
  }
  const at = all.findIndex((examples) => examples.length > 3);
  await go(page, pages[at] + all[at][2].link);
  assert.equal(await page.locator(".example:target h3 a").textContent(), all[at][2].title);
});

test("every copied listing parses, and a document is whole", async (t) => {
  const page = await open(t, "index.html");
  const index = page.url();
  let count = 0;
  for (const path of [...pages, ...proofs]) {
    await page.goto(new URL(path, index).href);
    await recordCopies(page);
    const labels = await page.locator(".card .copy").evaluateAll((all) => all.map((it) => (it.click(), it.textContent)));
    const copies = await page.evaluate(() => window.copied);
    assert.equal(copies.length, labels.length);
    for (const [at, text] of copies.entries()) {
      assert.match(labels[at], /^Copy the (fragment|document|fixed document|command|output|ID)$/);
      if (labels[at].endsWith("command")) continue;
      const value = parse(text, { uniqueKeys: false, logLevel: "error" });
      assert.doesNotMatch(text, /^ *(…|\S+ is missing)$/m, path);
      if (labels[at].endsWith("fixed document") && !path.includes("serialization")) assert(value.info, path);
      count += 1;
    }
  }
  t.diagnostic(`${count} listings`);
  assert(count > pages.length * 2);
});

test("the clipboard gets a folded listing whole", CHROMIUM_ONLY, async (t) => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await open(t, pageOf(ruleOf("mcpdesc.view.merge")), { permissions });
  const example = page.locator(".example:has(> .code .folded)").first();
  await example.getByRole("button", { name: "Copy the output" }).click();
  await example.getByText("Copied").waitFor();
  assert(JSON.parse(await page.evaluate(() => navigator.clipboard.readText())).info.name);
});

test("a copy that fails says so", async (t) => {
  const page = await open(t, pages[0]);
  await page.evaluate(() => void (navigator.clipboard.writeText = () => Promise.reject(new Error("denied"))));
  await page.getByRole("button", { name: "Copy the ID" }).click();
  assert.match(await page.locator(".identity [role=status]").textContent(), /^Not copied/);
});

test("folded lines can be shown", async (t) => {
  const page = await open(t, pageOf(ruleOf("mcpdesc.view.merge")));
  const line = await page.locator(".example > .code .folded").first().elementHandle();
  assert(await line.isHidden());
  await page.getByRole("button", { name: "more lines" }).first().click();
  assert(await line.isVisible());
});

test("folded lines are printed", CHROMIUM_ONLY, async (t) => {
  const page = await open(t, pageOf(ruleOf("mcpdesc.view.merge")));
  await page.emulateMedia({ media: "print" });
  const folded = page.locator(".example .folded");
  assert((await folded.count()) > 0);
  assert.equal(await folded.evaluateAll((all) => all.every((it) => it.checkVisibility({ visibilityProperty: true }))), true);
  assert.equal(await page.locator(".unfold:visible, .copy:visible").count(), 0);
});

test("on a phone, no button covers code", async (t) => {
  const page = await open(t, pageWith('class="step fix"'), PHONE);
  const boxes = (selector) => page.locator(selector).evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON()));
  const [buttons, listings] = [await boxes(".example .copy"), await boxes(".example pre")];
  assert(buttons.length > 1);
  assert(buttons.every(({ top, bottom }) => listings.every((it) => bottom <= it.top || top >= it.bottom)));
});

test("a missing member is named, and no line that is there is marked as wrong", async (t) => {
  const page = await open(t, "index.html");
  const all = await readPages(page, pages, (it) =>
    [...it.querySelectorAll(".example")].map((example) => ({
      messages: [...example.querySelectorAll(".messages li > p:first-child")].map((it) => it.textContent),
      wrong: example.querySelectorAll("pre .error").length,
      missing: example.querySelector("pre .missing")?.textContent.trim(),
    })),
  );
  const lacking = all.flat().filter(({ messages }) => messages.length === 1 && / lacks (the required|\w+, which)/.test(messages[0]));
  assert(lacking.every(({ wrong }) => wrong === 0));
  assert(lacking.some(({ messages, missing }) => missing === `${messages[0].split(" ").at(-1)} is missing`));
});

test("a proof says what it shows, marks the lines, and leads back", async (t) => {
  const path = pageOf(ruleOf("mcp.annotations.last-modified.protocol-version"));
  const page = await open(t, path);
  const marks = await readPages(page, proofs, (it) =>
    [...it.querySelectorAll(".proof")].map((proof) => proof.querySelectorAll("pre .tone, pre .within").length),
  );
  assert(marks.flat().every((count) => count > 0));

  const cell = page.locator(".versions td", { hasText: "proof that it reports" }).first();
  assert.match(await cell.innerText(), /can report\s+applies/);
  await cell.getByRole("link").click();
  await page.waitForURL(/proofs\.html#/);
  assert.match(await page.locator(":target + p").innerText(), /says applies .* reports the marked lines/);
  assert.match(await page.locator(":target + p + .proof pre .error").first().innerText(), /lastModified/);
  await assertAccessible(page);
  await page.getByRole("link", { name: "Back to" }).last().click();
  await page.waitForURL(`**/${path}#protocol-version-applicability`);
});
