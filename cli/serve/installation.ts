import { join } from "node:path";

/** A path inside Termboard's own package. This file is two folders deep, both here and bundled in dist/cli. */
export function installed(path: string): string {
  return join(import.meta.dirname, "../..", path);
}
