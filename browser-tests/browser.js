// Serves sites under a sub-path, and opens their pages in a browser that reports every error.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";

import axe from "axe-core";
import { chromium, firefox } from "playwright-core";

const { ENGINE, CHROMIUM, FIREFOX } = process.env;
const TIMEOUT = 30_000;
const REPORT = "?report=";
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export const PHONE = { viewport: { width: 360, height: 740 } };
export const isFirefox = ENGINE === "firefox";
/** The options of a test that Playwright can't run in a stock Firefox. */
export const CHROMIUM_ONLY = { skip: isFirefox && "Firefox can't emulate this" };

const browser = await (isFirefox
  ? firefox.launch({ channel: "moz-firefox", executablePath: FIREFOX })
  : // Playwright turns the back/forward cache off, and readers have it on.
    chromium.launch({ executablePath: CHROMIUM, ignoreDefaultArgs: ["--disable-back-forward-cache"] }));

const folders = [];
const server = createServer(async (request, response) => {
  const [, report] = request.url.split(REPORT);
  if (report) server.emit("report", decodeURIComponent(report));
  try {
    const [, folder, path] = new URL(request.url, "http://localhost").pathname.match(/^\/sub\/path\/(\d+)\/(.*)/);
    const body = await readFile(fileURLToPath(`${pathToFileURL(folders[folder])}/${path}`));
    response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "text/plain" }).end(body);
  } catch {
    response.writeHead(404).end();
  }
}).listen(0, "127.0.0.1");
await once(server, "listening");
after(async () => {
  await browser.close();
  server.close();
});

/** Opens a page. The test fails on a console error, and on a request for anything outside the site. */
export async function visit(test, folder, path, { fromFile = false, ...options } = {}) {
  const served = `http://127.0.0.1:${server.address().port}/sub/path/${folders.push(folder) - 1}/`;
  const base = fromFile ? `${pathToFileURL(folder)}/` : served;
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, ...options });
  const page = await context.newPage();
  const faults = [];
  page.setDefaultTimeout(TIMEOUT);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => {
    if (![base, "data:"].some((start) => request.url().startsWith(start))) faults.push(request.url());
  });
  test.after(async () => {
    // Chromium now and then never answers this.
    await Promise.race([context.close(), sleep(5000, null, { ref: false })]);
    assert.deepEqual(faults, []);
  });
  await page.goto(base + path);
  return page;
}

/** Goes to another page, by its path from this one. */
export const go = (page, path) => page.goto(new URL(path, page.url()).href);

/**
 * Leaves a page by `leave`, comes back to it from the back/forward cache, and gives what `read`
 * then returns. Playwright can't reach a page that was cached, so the page itself tells the server.
 */
export async function afterComingBack(page, read, leave) {
  await page.evaluate(`addEventListener("pageshow", ({ persisted }) => {
    if (persisted) setTimeout(() => fetch("${REPORT}" + encodeURIComponent(JSON.stringify((${read})()))));
  })`);
  await leave();
  const report = once(server, "report", { signal: AbortSignal.timeout(TIMEOUT) });
  await page.evaluate(() => void setTimeout(() => history.back()));
  return JSON.parse(await report);
}

/** Replaces the clipboard with a list, `window.copied`. */
export const recordCopies = (page) =>
  page.evaluate(() => {
    window.copied = [];
    navigator.clipboard.writeText = async (text) => void window.copied.push(text);
  });

export async function assertAccessible(page) {
  await page.evaluate(`${axe.source}; undefined`);
  const found = await page.evaluate(async () => {
    const { violations } = await window.axe.run({ preload: false, resultTypes: ["violations"] });
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}: ${nodes[0].failureSummary}`);
  });
  assert.deepEqual(found, []);
}

export async function assertFits(page) {
  const excess = await page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);
  assert.equal(excess, 0, `${page.url()} at ${page.viewportSize().width} px`);
}
