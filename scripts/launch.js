// Behind `npm run build`, `npm start`, `npm test` and `npm run bench`. It has no dependencies and runs on an old
// Node, since its job is to get a fresh clone both.
import { execSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { askForNewerNode, nodeIsTooOld, OWN_NODE, ROOT } from "../bin/node-version.js";
import { exitWithParent, relaunch } from "../bin/relaunch.js";

/** What each script runs once the build is done. */
const PROGRAMS = new Map([
  ["start", ["bin/termboard.js", "serve", "--sample"]],
  ["test", ["node_modules/vitest/vitest.mjs", "run"]],
  ["bench", ["bench/main.ts"]],
]);

/** @returns {void} */
function installNode() {
  console.error(`Node ${process.versions.node} is too old for Termboard. Fetching Node 24 into .node …`);
  // micromamba takes a relative prefix for the name of an environment somewhere else.
  const args = ["create", "--yes", "--quiet", "--prefix", join(ROOT, ".node"), "--channel", "conda-forge", "nodejs=24"];
  if (spawnSync("micromamba", args, { stdio: ["ignore", 2, 2] }).status !== 0) askForNewerNode();
}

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
 * Runs it in this process, so that signals and the exit code need no forwarding.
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
    execSync("npm ci --ignore-scripts --include=dev --no-audit --no-fund", { cwd: ROOT, stdio: ["ignore", 2, 2] });
  }
  const { build } = await import("./build.ts");
  await build();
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

stopWithShell();
if (nodeIsTooOld()) {
  if (!existsSync(OWN_NODE)) installNode();
  relaunch();
} else {
  exitWithParent();
  await launch(process.argv.slice(2)).catch((error) => {
    console.error(error.message);
    process.exitCode = 1;
  });
}
