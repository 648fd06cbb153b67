// Checks that Node is new enough. Every command loads this file, so it imports only what Node has loaded anyway.
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = join(fileURLToPath(import.meta.url), "../..");

/** @type {string} */
export const OLDEST_NODE = createRequire(import.meta.url)("../package.json").engines.node.replace(">=", "");

/** @returns {boolean} */
export function nodeIsTooOld() {
  const [have = [], need = []] = [process.versions.node, OLDEST_NODE].map((version) => version.split(".").map(Number));
  const difference = need.map((part, place) => part - (have[place] ?? 0)).find(Boolean) ?? 0;
  return difference > 0;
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
