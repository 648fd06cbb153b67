import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = join(fileURLToPath(import.meta.url), "../..");

/** Where the launcher puts a Node of its own when the system's is too old. */
export const OWN_NODE = join(ROOT, ".node/bin/node");

/** @type {string} */
const oldest = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).engines.node.replace(">=", "");

/** @returns {boolean} */
export function nodeIsTooOld() {
  const [have = [], need = []] = [process.versions.node, oldest].map((version) => version.split(".").map(Number));
  const difference = need.map((part, place) => part - (have[place] ?? 0)).find(Boolean) ?? 0;
  return difference > 0;
}

/** @returns {never} */
export function askForNewerNode() {
  console.error(
    `Termboard needs Node ${oldest} or later, and this is ${process.versions.node}. Install Node 24 from https://nodejs.org.`,
  );
  process.exit(1);
}
