// Every script of package.json runs through this file, which gets a fresh clone a new enough Node, its dependencies
// and a build. So it has no dependencies itself, and runs on an old Node.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { exitWithParent, nodeIsTooOld, ROOT } from "../bin/node-version.js";
import { relaunch } from "../bin/relaunch.js";

/** What each script runs once the build is done. */
const PROGRAMS = new Map([
  ["start", ["bin/termboard.js", "serve", "--sample"]],
  ["test", ["node_modules/vitest/vitest.mjs", "run"]],
  ["bench", ["bench/main.ts"]],
  ["deploy", ["scripts/deploy/main.ts"]],
  ["screenshots", ["scripts/screenshots/main.ts"]],
]);

/**
 * @param {string} lockFile
 * @returns {Record<string, {version?: string, optional?: boolean}>}
 */
function packagesIn(lockFile) {
  const path = join(ROOT, lockFile);
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).packages : {};
}

/**
 * Goes by npm's own record of what is installed, so an `npm ci` or `npm install` by hand counts too.
 * @returns {boolean}
 */
function dependenciesAreInstalled() {
  const installed = packagesIn("node_modules/.package-lock.json");
  return Object.entries(packagesIn("package-lock.json")).every(([path, { version, optional }]) =>
    installed[path] ? installed[path].version === version : optional || path === "",
  );
}

/**
 * Runs a program in this process, so that signals and the exit code need no forwarding.
 * @param {string[]} command
 * @returns {Promise<void>}
 */
async function become([script = "", ...args]) {
  const path = join(ROOT, script);
  process.argv = [process.execPath, path, ...args];
  await import(pathToFileURL(path).href);
}

/**
 * @param {string[]} args The script's name, then arguments for its program.
 * @returns {Promise<void>}
 */
async function launch([script = "", ...args]) {
  process.loadEnvFile(join(ROOT, "scripts/no-calls-home.env"));
  if (!dependenciesAreInstalled()) {
    console.error("Installing the dependencies …");
    // An npm that runs `prepare` hands its own options down, such as those of `npm pack --dry-run`.
    const options = "--ignore-scripts --include=dev --no-audit --no-fund --no-global --no-dry-run";
    execSync(`npm ci ${options}`, { cwd: ROOT, stdio: ["ignore", 2, 2] });
  }
  const { build } = await import("./build.ts");
  await build({ library: script === "prepare" });
  const program = PROGRAMS.get(script);
  if (program) await become([...program, ...args]);
}

/**
 * npm passes a signal on to the shell that it runs a script in, and some shells then end without passing it further.
 * @returns {void}
 */
function stopWithShell() {
  const shell = process.ppid;
  setInterval(() => process.ppid !== shell && process.kill(process.pid, "SIGTERM"), 200).unref();
}

// `npx termboard` in a clone links the clone each time, and npm prepares whatever it links.
if (process.argv[2] === "prepare" && process.env.npm_command === "exec") process.exit(0);

stopWithShell();
if (nodeIsTooOld()) {
  relaunch();
} else {
  exitWithParent();
  await launch(process.argv.slice(2)).catch((error) => {
    console.error(error.message);
    process.exitCode = 1;
  });
}
