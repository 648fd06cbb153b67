// Runs a command again under a Node of the project's own, where the system's is too old.
import { fork, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { constants } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { OLDEST_NODE, ROOT } from "./node-version.js";

/** Where the launcher puts a Node of its own. */
const OWN_NODE = join(ROOT, ".node/bin/node");

/** @returns {never} */
function askForNewerNode() {
  console.error(
    `Termboard needs Node ${OLDEST_NODE} or later, and this is ${process.versions.node}. Install Node 24 from https://nodejs.org.`,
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
