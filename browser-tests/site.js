// Serves the site under a sub-path, and opens its pages in a browser that reports every error.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import axe from "axe-core";
import { chromium } from "playwright-core";

const { SITE, CHROMIUM } = process.env;
const SUB_PATH = "/some/sub/path/";
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };

export const PHONE = { viewport: { width: 360, height: 740 } };

/** The folders of a site of several versions; none for a site of one. */
export const versions = readdirSync(SITE).filter((name) => existsSync(join(SITE, name, "rules.json")));
/** The version that the tests visit. */
const folder = versions.length ? `${versions[0]}/` : "";

export const { rules } = JSON.parse(readFileSync(join(SITE, folder, "rules.json"), "utf8"));
export const has = (path) => existsSync(join(SITE, folder, path));
export const textOf = (path) => readFileSync(join(SITE, folder, path), "utf8");
export const pageOf = ({ id, owner }) =>
  `${owner}/${id.slice(owner.length + 1).replaceAll(".", "-")}/index.html`;
/** The page of the first rule whose HTML holds a text. */
export const pageWith = (text) => rules.map(pageOf).find((path) => textOf(path).includes(text));

const server = createServer(async (request, response) => {
  const { pathname } = new URL(request.url, "http://localhost");
  try {
    assert(pathname.startsWith(SUB_PATH));
    const body = await readFile(join(SITE, pathname.slice(SUB_PATH.length)));
    response.writeHead(200, { "content-type": TYPES[extname(pathname)] ?? "text/plain" }).end(body);
  } catch {
    response.writeHead(404).end();
  }
}).listen(0, "127.0.0.1");
await once(server, "listening");
const served = `http://127.0.0.1:${server.address().port}${SUB_PATH}`;

const browser = await chromium.launch({ executablePath: CHROMIUM });
after(async () => {
  await browser.close();
  server.close();
});

/** Opens a page. The test fails on a console error, and on a request for anything outside the site. */
export async function open(test, path, { fromFile = false, ...options } = {}) {
  const base = fromFile ? `${pathToFileURL(SITE)}/` : served;
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, ...options });
  const page = await context.newPage();
  const faults = [];
  page.setDefaultTimeout(15_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(base) || faults.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(base + folder + path);
  return page;
}

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    window.axe.run({ preload: false, resultTypes: ["violations"] }),
  );
  const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}: ${nodes[0].failureSummary}`);
  assert.deepEqual(found, []);
}
