// Checks that Node is new enough, and otherwise runs the command again under a Node of the project's own.
import { fork, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { constants } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = join(fileURLToPath(import.meta.url), "../..");

/** Where the launcher puts a Node of its own when the system's is too old. */
const OWN_NODE = join(ROOT, ".node/bin/node");

/** @type {string} */
const oldest = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).engines.node.replace(">=", "");

/** @returns {boolean} */
export function nodeIsTooOld() {
  const [have = [], need = []] = [process.versions.node, oldest].map((version) => version.split(".").map(Number));
  const difference = need.map((part, place) => part - (have[place] ?? 0)).find(Boolean) ?? 0;
  return difference > 0;
}

/** @returns {never} */
function askForNewerNode() {
  console.error(
    `Termboard needs Node ${oldest} or later, and this is ${process.versions.node}. Install Node 24 from https://nodejs.org.`,
  );
  process.exit(1);
}

/** @type {NodeJS.Signals[]} */
const FORWARDED = ["SIGINT", "SIGTERM", "SIGHUP"];

/** @returns {void} */
function installNode() {
  if (spawnSync("micromamba", ["--version"]).status !== 0) askForNewerNode();
  // micromamba takes a relative prefix for the name of an environment somewhere else.
  const prefix = join(ROOT, ".node");
  console.error(`Node ${process.versions.node} is too old for Termboard. Fetching Node 24 into ${prefix} …`);
  const args = ["create", "--yes", "--quiet", "--prefix", prefix, "--channel", "conda-forge", "nodejs=24"];
  if (spawnSync("micromamba", args, { stdio: ["ignore", 2, 2] }).status !== 0) askForNewerNode();
}

/**
 * Runs this same command again under the project's own Node, fetched if need be, and ends as it ends.
 * @returns {void}
 */
export function relaunch() {
  if (process.env.TERMBOARD_RELAUNCHED) askForNewerNode();
  if (!existsSync(OWN_NODE)) installNode();
  const [, script = "", ...args] = process.argv;
  const child = fork(script, args, {
    execPath: OWN_NODE,
    env: { ...process.env, TERMBOARD_RELAUNCHED: "1", PATH: dirname(OWN_NODE) + delimiter + process.env.PATH },
  });
  for (const signal of FORWARDED) process.on(signal, () => child.kill(signal));
  child.on("error", askForNewerNode);
  child.on("exit", (code, signal) => process.exit(signal ? 128 + constants.signals[signal] : code));
}

/**
 * Makes a relaunched process end with its parent. SIGKILL cannot be forwarded, but it closes the channel to the parent.
 * @returns {void}
 */
export function exitWithParent() {
  if (!process.env.TERMBOARD_RELAUNCHED) return;
  delete process.env.TERMBOARD_RELAUNCHED;
  if (!process.connected) process.exit(1);
  process.on("disconnect", () => process.exit(1));
  process.channel?.unref();
}
