import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fix, validate, Validator } from "mcprules";
import { CHECKOUT, COMMAND, description, filesIn, folderOf, run, SHARED } from "./common.js";
import { deep } from "./deep.js";

/** @typedef {import("./common.js").Files} Files */

const builtin = new Validator();
const skip = !SHARED && "needs the published specification";

/** @param {Files} files */
const documentsAmong = (files) => Object.fromEntries(Object.entries(files).filter(([name]) => /\.(json|yaml)$/.test(name)));
const fixtures = documentsAmong(filesIn(join(CHECKOUT, "fixtures")));

/**
 * Runs `mcprules validate` on documents, and gives each one's result and what became of its text.
 * @param {Files} documents
 * @param {string[]} options
 */
function byCommand(documents, options) {
  const [cwd, names] = [folderOf(documents), Object.keys(documents)];
  /** @type {Map<string, import("mcprules").Result>} */
  const results = new Map();
  // Windows takes only short command lines.
  while (names.length > 0) {
    const { stdout } = run(COMMAND, ["validate", "--format=json", ...options, ...names.splice(0, 300)], { cwd });
    const lines = stdout.split("\n").filter(Boolean);
    lines.map((line) => JSON.parse(line)).forEach((result) => results.set(result.file, result));
  }
  assert.notEqual(results.size, 0);
  return { results, texts: filesIn(cwd) };
}

/**
 * @param {Files} documents
 * @param {Validator} validator
 * @param {string} [spec] The folder of the validator's spec.
 */
function assertSameResults(documents, validator, spec) {
  const { results } = byCommand(documents, spec ? ["--spec", spec] : []);
  for (const [name, text] of Object.entries(documents)) {
    const expected = results.get(name);
    if (expected?.diagnostics) {
      const result = validator.validate(text, { name });
      assert.deepEqual(result, spec ? { ...expected, spec: result.spec } : expected);
    } else {
      assert.throws(() => validator.validate(text, { name }), { name: "Error", message: /limit|levels/ }, name);
    }
  }
}

/** @param {Files} documents */
function assertSameFixes(documents) {
  for (const unsafe of [false, true]) {
    const { results, texts } = byCommand(documents, unsafe ? ["--fix", "--unsafe-fixes"] : ["--fix"]);
    assert.notDeepEqual(texts, documents);
    for (const [name, text] of Object.entries(documents)) {
      const fixed = fix(text, { name, unsafe });
      assert.equal(fixed.text, texts[name]);
      assert.equal(fixed.count === 0, fixed.text === text);
      assert.deepEqual(fixed.result.diagnostics, results.get(name)?.diagnostics);
    }
  }
}

test("our fixtures get the command's results", () => assertSameResults(fixtures, builtin));

test("our fixtures get the command's fixes, also as Windows saves them", () => {
  const saved = Object.entries(fixtures).map(([name, text]) => [`crlf/${name}`, `\uFEFF${text.replace(/\r?\n/g, "\r\n")}`]);
  assertSameFixes({ ...fixtures, ...Object.fromEntries(saved) });
});

test("deep documents and schemas get the command's results", () => assertSameResults(deep, builtin));

test("numbers past 32 bits get the command's results", () => {
  const inputSchema = { type: "object", properties: { a: { minLength: 2 ** 32 + 1 }, b: { maxItems: 2 ** 32 } } };
  const examples = { e: { input: { a: "long", b: [1] }, result: { content: [] } } };
  assertSameResults({ "wide.json": description({ tools: [{ name: "t", inputSchema, examples }] }) }, builtin);
});

test("a draft's own checks run", () => {
  const files = {
    "mcprules.yaml": readFileSync(join(CHECKOUT, "mcprules.yaml"), "utf8"),
    ...filesIn(CHECKOUT, "rules"),
    ...filesIn(CHECKOUT, "fixtures"),
    "rules/draft.yaml": "rules: [{id: mcpdesc.draft.short-name}]",
    "rules/checks/draft.yaml":
      "mcpdesc.draft.short-name: [{subject: Tool, select: /name, schema: {maxLength: 4}, message: '{value} is long'}]",
  };
  const text = description({ tools: [{ name: "water", inputSchema: { type: "object" } }] });
  const validator = new Validator(files);
  assert.deepEqual(validator.validate(text).diagnostics.map(({ rule }) => rule), ["mcpdesc.draft.short-name"]);
  assert.equal(validate(text).valid, true);
  assertSameResults(fixtures, validator, folderOf(files));
});

test("a fix's ranges are those of JavaScript's strings", () => {
  const text = description({ instructions: "🌱 é", tools: [{ name: "t", titel: "T", inputSchema: { type: "object" } }] });
  const edits = validate(text).diagnostics[0].fix?.edits ?? [];
  const edited = edits.reduceRight((all, { range, text }) => all.slice(0, range[0]) + text + all.slice(range[1]), text);
  assert.equal(edited, text.replace("titel", "title"));
});

test("what has no result is thrown with its place, and the module goes on working", () => {
  const files = { "mcprules.yaml": "version: 1.0.0\npaths: [" };
  assert.throws(
    () => new Validator(files),
    (/** @type {Error & {cause: import("mcprules").Failure}} */ { message, cause }) =>
      message.startsWith("mcprules.yaml:") && cause.file === "mcprules.yaml" && Boolean(cause.line),
  );
  assert.throws(() => validate("[".repeat(300), { name: "deep.json" }), /deep\.json:1:201/);
  // @ts-expect-error: bytes are no text
  assert.throws(() => validate(new Uint8Array(1)), { name: "TypeError", message: "a document must be a string" });
  // @ts-expect-error: the name is an option
  assert.throws(() => validate("{}", "a.json"), { name: "TypeError", message: "the options must be an object" });
  // @ts-expect-error: a spec is no path
  assert.throws(() => new Validator("spec/draft"), TypeError);
  assert.equal(validate(description({})).valid, true);
});

test("the recorded cases get the command's results", { skip }, () => {
  const folder = join(SHARED, "cases");
  for (const file of readdirSync(folder).filter((name) => name.endsWith(".jsonl"))) {
    const cases = readFileSync(join(folder, file), "utf8").trim().split("\n");
    const documents = cases.map((line, at) => {
      const { fixture, text, document, extension = "json" } = JSON.parse(line);
      return fixture && text === undefined && document === undefined
        ? [fixture, readFileSync(join(SHARED, "upstream/spec/0.9.0/fixtures", fixture), "utf8")]
        : [`${at}.${extension}`, text ?? JSON.stringify(document, null, 1)];
    });
    assertSameResults(Object.fromEntries(documents), builtin);
  }
});

test("ordinary mistakes get the command's fixes", { skip }, () => {
  assertSameFixes(documentsAmong(filesIn(join(SHARED, "mistakes"))));
});

test("the published repository is a spec", { skip }, () => {
  const root = join(SHARED, "upstream");
  assertSameResults(fixtures, new Validator(filesIn(root)), root);
});
