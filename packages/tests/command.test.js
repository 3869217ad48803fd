import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cp, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { test } from "node:test";
import { description, run } from "./common.js";

const launcher = "node_modules/mcprules/command.js";

test("the npm command passes on its input and its exit status", () => {
  const status = (/** @type {string} */ input) => run(process.execPath, [launcher, "validate", "-"], { input }).status;
  assert.deepEqual([status(description({})), status("{}"), status("[".repeat(300))], [0, 1, 2]);
});

test("stopping the npm command stops the binary", { skip: process.platform === "win32" }, async () => {
  const child = spawn(process.execPath, [launcher, "validate", "-"]);
  // More than a pipe holds, so the binary runs by the time that this is written.
  await new Promise((written) => child.stdin.write(" ".repeat(4 << 20), written));
  child.kill("SIGTERM");
  assert.deepEqual(await once(child, "close"), [143, null]);
});

test("without its binary, the npm command says what to install", async (context) => {
  const alone = await mkdtemp(join(tmpdir(), "mcprules-"));
  context.after(() => rm(alone, { recursive: true }));
  await cp("node_modules/mcprules", alone, { recursive: true });
  const { status, stderr } = run(process.execPath, [join(alone, "command.js")]);
  assert.equal(status, 2);
  assert.match(stderr, /@mcprules\/\w+-\w+ is not installed/);
});
