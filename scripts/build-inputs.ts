import { createHash } from "node:crypto";
import { globSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../bin/node-version.js";

// Globs pass over hidden folders, which is where the tools keep their caches.
const INPUTS = [
  "{cli,core,library,schema,scripts,site,worker}/**",
  "adapters/*.ts",
  "package*.json",
  "tsconfig.json",
  "wrangler.toml",
];

/** Changes whenever a file that goes into the build does. */
export function hashInputs(): string {
  const hash = createHash("sha256");
  for (const name of globSync(INPUTS, { cwd: ROOT, exclude: ["**/node_modules"] }).sort()) {
    const path = join(ROOT, name);
    if (statSync(path).isFile()) hash.update(`${name}\0`).update(readFileSync(path));
  }
  return hash.digest("hex");
}
