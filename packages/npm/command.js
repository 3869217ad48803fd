#!/usr/bin/env node
// Runs the binary that npm chose for this platform among the optional dependencies.
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";
import process from "node:process";

const name = `@mcprules/${process.platform}-${process.arch}`;

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(`error: ${message}`);
  process.exit(2);
}

function binary() {
  const file = process.platform === "win32" ? "mcprules.exe" : "mcprules";
  try {
    return createRequire(import.meta.url).resolve(`${name}/${file}`);
  } catch {
    fail(
      `the package ${name} is not installed. Install mcprules again with its optional dependencies. ` +
        "A release has them for Linux with glibc, macOS and Windows, on x64 and arm64",
    );
  }
}

const child = spawn(binary(), process.argv.slice(2), { stdio: "inherit" });
// An editor that stops this process means to stop the server.
for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"])) {
  process.on(signal, () => child.kill(signal));
}
child.on("error", (error) => fail(`${name} could not be run: ${error.message}`));
child.on("exit", (status, signal) => process.exit(signal ? 128 + constants.signals[signal] : status));
