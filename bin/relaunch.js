import { fork } from "node:child_process";
import { constants } from "node:os";
import { delimiter, dirname } from "node:path";
import { askForNewerNode, OWN_NODE } from "./node-version.js";

/** @type {NodeJS.Signals[]} */
const FORWARDED = ["SIGINT", "SIGTERM", "SIGHUP"];

/**
 * Runs this same command again under the project's own Node, and ends as it ends.
 * @returns {void}
 */
export function relaunch() {
  if (process.env.TERMBOARD_RELAUNCHED) askForNewerNode();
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
 * In the relaunched process. SIGKILL cannot be forwarded, but it closes the channel to the parent.
 * @returns {void}
 */
export function exitWithParent() {
  if (!process.env.TERMBOARD_RELAUNCHED) return;
  delete process.env.TERMBOARD_RELAUNCHED;
  if (!process.connected) process.exit(1);
  process.on("disconnect", () => process.exit(1));
  process.channel?.unref();
}
