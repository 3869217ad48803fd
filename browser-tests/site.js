// The site under test, and sites that a test builds for itself.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";

import { visit } from "./browser.js";

const { SITE, MCPRULES } = process.env;

/** Of a site of several versions, the tests visit the first. */
const version = readdirSync(SITE).find((name) => existsSync(join(SITE, name, "rules.json")));
const folder = version ? `${version}/` : "";

export const has = (path) => existsSync(join(SITE, folder, path));
export const textOf = (path) => readFileSync(join(SITE, folder, path), "utf8");
export const { rules, uncheckedRequirements } = JSON.parse(textOf("rules.json"));
export const ruleOf = (id) => rules.find((rule) => rule.id === id);
export const pageOf = ({ id, owner }) =>
  `${owner}/${id.slice(owner.length + 1).replaceAll(".", "-")}/index.html`;
/** The page of the first rule whose HTML holds a text. */
export const pageWith = (text) => rules.map(pageOf).find((path) => textOf(path).includes(text));

export const open = (test, path, options) => visit(test, SITE, folder + path, options);

/** What a function finds in each of some pages. They are parsed and not opened, which is quicker. */
export function readPages(page, paths, read) {
  const parsed = `(html) => new DOMParser().parseFromString(html, "text/html")`;
  return page.evaluate(`${JSON.stringify(paths.map(textOf))}.map(${parsed}).map(${read})`);
}

const scratch = mkdtempSync(join(tmpdir(), "mcprules-"));
after(() => rmSync(scratch, { recursive: true }));

/** A copy of our spec, in which each of some files is what a function makes of its text. */
export function draft(changes) {
  const copy = mkdtempSync(join(scratch, "spec-"));
  for (const part of ["mcprules.yaml", "rules", "fixtures"]) cpSync(part, join(copy, part), { recursive: true });
  for (const [name, change] of Object.entries(changes)) {
    const path = join(copy, name);
    writeFileSync(path, change(existsSync(path) ? readFileSync(path, "utf8") : ""));
  }
  return copy;
}

/** Runs `mcprules site`, and gives the site's folder. */
export function build(...options) {
  const out = mkdtempSync(join(scratch, "site-"));
  execFileSync(MCPRULES, ["site", "--only", "html", "--out", out, ...options]);
  return out;
}
