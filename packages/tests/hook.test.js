// The hook, and through it the installer that the Action shares. A folder stands in for the
// repository and its releases, and a script for the Rust toolchain.
import assert from "node:assert/strict";
import { appendFileSync, cpSync, existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import process from "node:process";
import { describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { CHECKOUT, COMMAND, description, folderOf, run } from "./common.js";

const { version } = JSON.parse(readFileSync("node_modules/mcprules/package.json", "utf8"));
const SOURCES = [".pre-commit-hooks.yaml", "Cargo.toml", "packages/common.sh", "packages/hook", "packages/install"];
const RUSTUP = `#!/bin/sh
echo "$* | $(ls Cargo.toml) | $RUSTUP_TOOLCHAIN$RUSTFLAGS" >"$BUILDS"
while [ $# -gt 0 ]; do
  if [ "$1" = --root ]; then mkdir "$2/bin" && cp "$COMMAND" "$2/bin"; fi
  shift
done`;

/**
 * @param {string} folder
 * @param {string[]} args
 */
function git(folder, ...args) {
  const settings = ["user.name=test", "user.email=test@example.invalid", "commit.gpgSign=false", "tag.gpgSign=false"];
  const { status, stdout, stderr } = run("git", [...settings.flatMap((it) => ["-c", it]), ...args], { cwd: folder });
  assert.equal(status, 0, stderr);
  return stdout.trim();
}

/** A repository whose only commit is a release. */
function released() {
  const repository = folderOf(Object.fromEntries(SOURCES.map((path) => [path, readFileSync(join(CHECKOUT, path), "utf8")])));
  git(repository, "init");
  git(repository, "add", ".");
  git(repository, "commit", "--message=Release");
  git(repository, "tag", "--message=Release", `v${version}`);
  const assets = join(repository, `releases/download/v${version}`);
  cpSync(join(CHECKOUT, "dist/archives"), assets, { recursive: true });
  return { repository, archive: join(assets, `mcprules-${version}-${process.platform}-${process.arch}.tar.gz`) };
}

/**
 * Runs the hook of the repository's last commit on a valid file with an awkward name, and an invalid one.
 * @param {string} repository
 */
function runHook(repository) {
  const repos = [{ repo: pathToFileURL(repository), rev: git(repository, "rev-parse", "HEAD"), hooks: [{ id: "mcprules" }] }];
  const cwd = folderOf({
    ".pre-commit-config.yaml": JSON.stringify({ repos }),
    "--help.mcpdesc.json": description({}),
    "bad.mcpdesc.json": description({ tols: [] }),
  });
  git(cwd, "init");
  git(cwd, "add", ".");
  const tools = folderOf({ rustup: RUSTUP, cargo: "#!/bin/sh\nexit 1" });
  const BUILDS = join(tools, "builds");
  const caller = { RUSTUP_TOOLCHAIN: "1.60.0", RUSTFLAGS: "-Dwarnings", GIT_DIR: join(cwd, ".git") };
  const env = { ...process.env, ...caller, PATH: tools + delimiter + process.env.PATH, PRE_COMMIT_HOME: tools, BUILDS, COMMAND };
  const { stdout } = run("pre-commit", ["run", "--all-files"], { cwd, env });
  return { stdout, build: existsSync(BUILDS) ? readFileSync(BUILDS, "utf8") : undefined };
}

describe("the hook", { skip: process.platform === "win32" && "the stand-ins need a Unix system" }, () => {
  const checked = /Checked 2 documents .*: 1 error/;

  test("takes the binary of its release", () => {
    const { stdout, build } = runHook(released().repository);
    assert.match(stdout, checked);
    assert.equal(build, undefined);
  });

  test("builds a later commit with our lock file and toolchain", () => {
    const { repository } = released();
    git(repository, "commit", "--allow-empty", "--message=Go on");
    const { stdout, build } = runHook(repository);
    assert.match(stdout, checked);
    assert.match(build ?? "", /^run 1\.\d+\.0 cargo install .*--locked .* \| Cargo\.toml \| \n$/);
  });

  test("refuses an archive that doesn't match its checksum", () => {
    const { repository, archive } = released();
    appendFileSync(archive, "\0");
    const { stdout } = runHook(repository);
    assert.match(stdout, /doesn't match its checksum/);
    assert.doesNotMatch(stdout, checked);
  });
});
