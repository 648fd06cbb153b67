import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../bin/node-version.js";
import { takeLock } from "../cli/serve/lock.ts";
import { hashInputs } from "./build-inputs.ts";
import { addDictionary } from "./ipadic/asset.ts";

const DIST = join(ROOT, "dist");
// As deep as dist/, so that the relative paths in the generated wrangler.json still hold after the move.
const STAGING = join(ROOT, ".astro");
const CACHE = join(ROOT, "node_modules/.cache/termboard");
const STAMP = "inputs.sha256";
const LONGEST_BUILD_MS = 600_000;

function buildWorker(): void {
  const args = ["node_modules/astro/bin/astro.mjs", "build", "--root", "site", "--outDir", STAGING];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: ROOT, encoding: "utf8" });
  if (status !== 0) throw new Error(`${stdout}${stderr}\nThe Worker did not build.`);
  process.stderr.write(stderr);
}

async function buildCli(): Promise<void> {
  const esbuild = await import("esbuild");
  await esbuild.build({
    entryPoints: [join(ROOT, "cli/main.ts")],
    outdir: join(STAGING, "cli"),
    bundle: true,
    splitting: true,
    // Finding and loading the libraries' hundreds of files would take longer than scoring an output does.
    // Miniflare stays outside, since it reads files that lie beside its code.
    external: ["miniflare"],
    // The stemmer's entry for Node looks at `Request`, and so makes Node load its whole HTTP client.
    alias: { "#stemmer": join(ROOT, "core/terms/snowball-workerd.ts") },
    loader: { ".wasm": "binary" },
    mainFields: ["module", "main"],
    // For the libraries in CommonJS, which require modules of Node.
    banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
    platform: "node",
    target: "node22",
    format: "esm",
    logLevel: "silent",
  });
  await esbuild.stop();
}

/** Two renames, so that dist/ is never half written and a failed build leaves the last good one. */
function replaceDist(): void {
  if (existsSync(DIST)) renameSync(DIST, join(STAGING, "previous"));
  renameSync(STAGING, DIST);
  rmSync(join(DIST, "previous"), { recursive: true, force: true });
}

function isBuiltFrom(inputs: string): boolean {
  const stamp = join(DIST, STAMP);
  return existsSync(stamp) && readFileSync(stamp, "utf8") === inputs;
}

/** Brings dist/ up to date. Builds in one checkout take turns. */
export async function build(): Promise<void> {
  mkdirSync(CACHE, { recursive: true });
  const lock = takeLock(join(CACHE, "build.lock"), LONGEST_BUILD_MS);
  if (!lock) throw new Error("Another build in this folder has not finished in ten minutes.");
  try {
    const inputs = hashInputs();
    if (isBuiltFrom(inputs)) return;
    console.error("Building …");
    rmSync(STAGING, { recursive: true, force: true });
    buildWorker();
    addDictionary(join(STAGING, "client"));
    await buildCli();
    writeFileSync(join(STAGING, STAMP), inputs);
    replaceDist();
  } finally {
    lock.release();
  }
}
