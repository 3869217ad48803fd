import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { deflateSync } from "node:zlib";

import { PHONE, afterComingBack, assertAccessible, assertFits, go, recordCopies, visit } from "./browser.js";
import { build, draft } from "./site.js";

const { PACKAGE } = process.env;
const PUBLISHED = "../shared/upstream/spec/0.9.0";
const HEAD = "mcpdesc: 0.9.0\nprotocolVersions: ['2026-07-28']\n";
const withInfo = (info) => `${HEAD}info: {${info}}\n`;
const VALID = withInfo("name: a, version: '1'");
const FIXABLE = `${withInfo("name: '😀😀', version: '1'")}tools:
  - { name: a, inputSchema: { type: object, maxProperties: 0 }, examples: { b: { input: {}, result: { content: [] } } } }
`;
const shared = (text) => `playground.html#document=${deflateSync(text).toString("base64url")}`;

const editor = (page) => page.getByRole("textbox", { name: "Document" });
const verdict = (page, words) => page.locator(".verdict", { hasText: new RegExp(words) }).waitFor();
const record = (id) => `  - { id: ${id}, owner: mcpdesc, title: A draft's rule, kind: semantic, requirement: must,
      applicability: { protocolVersions: independent } }\n`;

describe("the playground", { skip: !PACKAGE && "needs the npm package" }, () => {
  const site = build("--playground", PACKAGE);
  const open = async (t, path, words, options) => {
    const page = await visit(t, site, path, options);
    await verdict(page, words);
    return page;
  };

  test("an invalid example opens in it, and turns valid by its fix", async (t) => {
    const page = await visit(t, site, "mcpdesc/example-result-protocol-fidelity/index.html");
    const example = page.locator(".example", { hasText: "lacks resultType" }).first();
    await example.getByRole("link", { name: "Try it" }).click();
    await verdict(page, "Invalid. 1 error.");
    const before = await editor(page).inputValue();
    await assertAccessible(page);
    await page.getByRole("button", { name: /^Fix: / }).click();
    await verdict(page, "Valid. No findings.");
    assert.equal(await editor(page).inputValue(), before.replace(/( *)result:\n/, "$&$1  resultType: complete\n"));

    await editor(page).press("ControlOrMeta+z");
    await verdict(page, "Invalid.");
    assert.equal(await editor(page).inputValue(), before);
  });

  test("every example of a document can be tried, and does there what its page says", async (t) => {
    const page = await open(t, "playground.html", "Valid. No findings.");
    const { rules } = JSON.parse(readFileSync(join(site, "rules.json"), "utf8"));
    const cited = rules.flatMap(({ id, fixtures }) => fixtures.map((it) => ({ id, ...it })));
    const documents = cited.filter(({ path }) => !/^(view|projection)-/.test(path));
    const wrong = await page.evaluate(async (documents) => {
      const wrong = [];
      for (const [at, { id, path, outcome }] of documents.entries()) {
        location.hash = `example=${path}&turn=${at}`;
        await new Promise((done) =>
          new MutationObserver(done).observe(document.querySelector(".verdict"), { childList: true }),
        );
        const reports = [...document.querySelectorAll(`.findings .${outcome} a`)].some((it) => it.text === id);
        const isValid = document.querySelector(".verdict").textContent.startsWith("Valid.");
        if (["error", "warning"].includes(outcome) ? !reports : !isValid) wrong.push(path);
      }
      return wrong;
    }, documents);
    assert.deepEqual(wrong, []);
  });

  test("findings follow the typing, lead to their line and their rule, and Back keeps the text", async (t) => {
    const page = await open(t, shared(VALID), "Valid.");
    await editor(page).press("ControlOrMeta+End");
    await page.keyboard.type("tags:\n  - name: a/b\n  <b>c</b>: 1");
    await page.getByText("<b>c</b>", { exact: true }).first().waitFor();
    await verdict(page, "Invalid. 1 error.");
    const text = `${VALID}tags:\n  - name: a/b\n    <b>c</b>: 1`;
    assert.equal(await editor(page).inputValue(), text);
    await page.getByRole("button", { name: "Line 6" }).click();
    assert.equal(await editor(page).evaluate((it) => it.value.slice(it.selectionStart, it.selectionEnd)), "<b>c</b>");

    const kept = await afterComingBack(page, () => document.querySelector("textarea").value, async () => {
      await page.getByRole("link", { name: "mcpdesc.tag.members" }).click();
      await page.waitForURL("**/mcpdesc/tag-members/index.html");
    });
    assert.equal(kept, text);
  });

  test("a link shares the document in its fragment, and nothing is sent", async (t) => {
    const page = await open(t, "playground.html", "Valid.");
    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    const text = withInfo("name: 'é😀 & #%+', version: 1");
    await editor(page).fill(text);
    await verdict(page, "Invalid.");
    await recordCopies(page);
    await page.getByRole("button", { name: "Copy a link" }).click();
    await page.getByText("Copied").waitFor();
    // The browser asks for the icon again when the address changes.
    assert.deepEqual(requests.filter((url) => !url.endsWith("/assets/icon.svg")), []);

    const link = new URL(await page.evaluate(() => window.copied[0]));
    const other = await open(t, `playground.html${link.search}${link.hash}`, "Invalid.");
    assert.equal(link.search, "");
    assert.equal(await editor(other).inputValue(), text);
  });

  test("a fix lands in its place after a byte-order mark, wide characters and CRLF", async (t) => {
    const page = await open(t, "playground.html", "Valid.");
    await editor(page).fill(`\uFEFF${FIXABLE.replaceAll("\n", "\r\n")}`);
    await page.getByRole("button", { name: /^Fix: / }).click();
    await verdict(page, "Valid.");
    const fixed = FIXABLE.replace("result: { ", "$&resultType: complete, ");
    assert.equal((await editor(page).inputValue()).replace("\uFEFF", ""), fixed);
  });

  test("a link that is damaged, unknown or too large says so", async (t) => {
    const page = await open(t, shared(VALID).slice(0, -9), "The link is damaged");
    await go(page, "#example=constructor");
    await verdict(page, "has no example");
    await go(page, shared("#".repeat(9 << 20)));
    await verdict(page, "more than 8 MiB");
  });

  test("it works by keyboard alone, on a phone and in the dark", async (t) => {
    const page = await open(t, shared(FIXABLE), "Invalid.", PHONE);
    await page.getByRole("button", { name: "Dark theme" }).press("Enter");
    await assertAccessible(page);
    await assertFits(page);
    for (let step = 0; !(await page.evaluate(() => document.activeElement.matches(".apply"))); step++) {
      assert(step < 15);
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press("Enter");
    await verdict(page, "Valid.");
    assert(await page.evaluate(() => document.activeElement.matches(".verdict")));
  });

  test("a spec in the published layout runs in it too", { skip: !existsSync(PUBLISHED) && "needs ../shared" }, async (t) => {
    const page = await visit(t, build("--playground", PACKAGE, "--spec", PUBLISHED), "mcp/icon-members/index.html");
    await page.getByRole("link", { name: "Try it" }).first().click();
    await verdict(page, "Invalid.");
    await page.locator(".findings").getByRole("link", { name: "mcp.icon.members" }).first().waitFor();
  });

  test("other pages don't load the module", async (t) => {
    const page = await visit(t, site, "index.html");
    for (const path of ["index.html", "mcp/icon-members/index.html"]) {
      await go(page, path);
      const loaded = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
      assert(loaded.length > 0 && !loaded.some((name) => /playground|mcprules\//.test(name)));
    }
  });

  test("from a file, it says that it needs a server", (t) => open(t, "playground.html", "web server", { fromFile: true }));

  test("each version runs its own rules, data included, and gives no verdict where it lacks a check", async (t) => {
    const next = (version, changes) => [
      "--spec",
      draft({ ...changes, "mcprules.yaml": (text) => text.replace("version: 0.9.0", `version: ${version}`) }),
    ];
    const checked = next("0.10.0", {
      "rules/draft.yaml": () => `rules:\n${record("mcpdesc.info.long-name")}`,
      "rules/checks/draft.yaml": () => `mcpdesc.info.long-name:
        - { subject: Info, select: /name, schema: { minLength: 3 }, message: "{value} is too short" }`,
    });
    const unchecked = next("0.11.0", { "rules/draft.yaml": () => `rules:\n${record("mcpdesc.future")}` });
    const versions = build("--playground", PACKAGE, ...checked, ...unchecked);

    const page = await visit(t, versions, `0.10.0/${shared(VALID)}`);
    await page.locator(".findings").getByText("a is too short").waitFor();
    const link = page.locator(".findings").getByRole("link");
    assert.equal(await link.getAttribute("href"), "mcpdesc/info-long-name/index.html");

    await page.locator(".edition summary").click();
    await page.getByRole("link", { name: "0.11.0" }).click();
    await verdict(page, /^No verdict\..*mcpdesc\.future/);
    assert.equal(await editor(page).inputValue(), VALID);
  });
});
