/** Builds the Worker with its site, the CLI and the library into dist/, unless the sources are unchanged. */

import { execFile } from "node:child_process";
import { existsSync, globSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "../bin/node-version.js";
import { takeLock } from "../cli/serve/lock.ts";
import { DICTIONARIES } from "../core/language/support.ts";
import { hashInputs } from "./build-inputs.ts";
import { bundleCli, bundleForNode } from "./bundle-for-node.ts";
import { addDictionaries, compiledDictionary } from "./hunspell.ts";
import { addDictionary } from "./ipadic.ts";
import { licencesOf, mappedSources } from "./licences.ts";

/** Only paths into these are replaced, since the checkout's path alone may also be the start of a route, as `/tasks` is. */
const IN_CHECKOUT = ["site/", "node_modules/", ".astro/", "wrangler.toml"];

/** Astro and Wrangler write the checkout's path into the Worker. Nothing opens those paths: they serve as names. */
function removeLocalPaths(server: string): void {
  const roots = new Set([pathToFileURL(ROOT).pathname, ROOT]);
  for (const name of globSync(["**/*.mjs", "wrangler.json"], { cwd: server })) {
    const path = join(server, name);
    let text = readFileSync(path, "utf8");
    for (const root of roots) {
      for (const part of IN_CHECKOUT) text = text.replaceAll(`${root}/${part}`, `/termboard/${part}`);
    }
    writeFileSync(path, text);
  }
}

const DIST = join(ROOT, "dist");
const LIBRARY = join(DIST, "library");
// This folder is as deep as dist/, so that the relative paths in the generated wrangler.json still hold after the move.
const STAGING = join(ROOT, ".astro");
const CACHE = join(ROOT, "node_modules/.cache/termboard");
const STAMP = "inputs.sha256";
const LONGEST_BUILD_MS = 600_000;

function runTool(product: string, args: string[]): Promise<void> {
  return new Promise((resolve, reject) => {
    execFile(process.execPath, args, { cwd: ROOT }, (error, stdout, stderr) => {
      if (error) return reject(new Error(`${stdout}${stderr}\n${product} did not build.`));
      process.stderr.write(stderr);
      resolve();
    });
  });
}

/** Swaps the folders by two renames, so that dist/ is never half written and a failed build leaves the last good one. */
function replaceDist(): void {
  if (existsSync(DIST)) renameSync(DIST, join(STAGING, "previous"));
  renameSync(STAGING, DIST);
  rmSync(join(DIST, "previous"), { recursive: true, force: true });
}

function isBuiltFrom(inputs: string): boolean {
  const stamp = join(DIST, STAMP);
  return existsSync(stamp) && readFileSync(stamp, "utf8") === inputs;
}

async function buildDist(inputs: string): Promise<void> {
  console.error("Building …");
  rmSync(STAGING, { recursive: true, force: true });
  const worker = runTool("The Worker", [
    "node_modules/astro/bin/astro.mjs",
    "build",
    "--root",
    "site",
    "--outDir",
    STAGING,
  ]);
  // A first build compiles the dictionaries, which takes far longer than the Worker does. So two processes share them.
  const dictionaries = runTool("The dictionaries", ["scripts/compile-dictionaries.ts"]);
  for (const name of Object.keys(DICTIONARIES)) compiledDictionary(name);
  await Promise.all([worker, dictionaries]);
  const server = join(STAGING, "server");
  removeLocalPaths(server);
  addDictionary(join(STAGING, "client"));
  addDictionaries(join(STAGING, "client"));
  const inCli = await bundleCli(join(STAGING, "cli"));
  // Node runs no TypeScript under node_modules, so an installed package needs this adapter as JavaScript.
  await bundleForNode("adapters/wmt25-success-rate.ts", join(STAGING, "adapters"));
  writeFileSync(join(STAGING, "LICENSES.txt"), licencesOf([...inCli, ...mappedSources(server)]));
  writeFileSync(join(STAGING, STAMP), inputs);
  replaceDist();
}

/** Only an installed package needs the library, so the everyday build does not wait for the declarations. */
async function buildLibrary(): Promise<void> {
  console.error("Building the library …");
  rmSync(STAGING, { recursive: true, force: true });
  await bundleForNode("library/index.ts", STAGING);
  await runTool("The declarations", [
    "node_modules/typescript-native/bin/tsc",
    "--singleThreaded",
    "-p",
    "scripts/tsconfig.library.json",
    "--outDir",
    STAGING,
  ]);
  renameSync(STAGING, LIBRARY);
}

/** Brings dist/ up to date. Builds in one checkout take turns. */
export async function build({ library = false } = {}): Promise<void> {
  mkdirSync(CACHE, { recursive: true });
  const lock = takeLock(join(CACHE, "build.lock"), LONGEST_BUILD_MS);
  if (!lock) throw new Error("Another build in this folder has not finished in ten minutes.");
  try {
    const inputs = hashInputs();
    if (!isBuiltFrom(inputs)) await buildDist(inputs);
    if (library && !existsSync(LIBRARY)) await buildLibrary();
  } finally {
    lock.release();
  }
}
