// packages/test runs these tests in a project that has the packages installed.
import process from "node:process";
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";

export const { CHECKOUT = "", SHARED = "", COMMAND = "" } = process.env;

/** @typedef {Record<string, string>} Files Each path with its text. */

/**
 * Runs a program to its end.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 */
export function run(program, args, options) {
  const finished = spawnSync(program, args, { ...options, encoding: "utf8", maxBuffer: Infinity });
  assert.ifError(finished.error);
  return finished;
}

/**
 * A new folder in the project.
 * @param {Files} files
 */
export function folderOf(files) {
  const folder = mkdtempSync(join(process.cwd(), "files-"));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  }
  return folder;
}

/**
 * The files below a folder, by their paths from a root.
 * @param {string} root
 * @returns {Files}
 */
export function filesIn(root, folder = ".") {
  const entries = readdirSync(join(root, folder), { recursive: true, withFileTypes: true });
  const paths = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.map((path) => [relative(root, path).replaceAll("\\", "/"), readFileSync(path, "utf8")]));
}

/**
 * The text of a description with these members.
 * @param {object} members
 */
export function description(members) {
  const root = { mcpdesc: "0.9.0", info: { name: "garden", version: "1" }, protocolVersions: ["2025-11-25"] };
  return JSON.stringify({ ...root, ...members });
}
