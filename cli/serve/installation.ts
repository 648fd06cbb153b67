import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Langs } from "../../core/base/test-set.ts";
import { type Languages, languagesOf } from "../../core/language/language.ts";

/** Gives a path inside Termboard's own package. This file is two folders deep, both here and bundled in dist/cli. */
export function installed(path: string): string {
  return join(import.meta.dirname, "../..", path);
}

const dataFiles = new Map<string, Uint8Array>();

/** Reads a language's data file, by its path among the static assets. The bytes are kept, so they are parsed only once. */
export function readInstalledData(path: string): Uint8Array {
  const bytes = dataFiles.get(path) ?? readFileSync(installed(`dist/client/${path}`));
  dataFiles.set(path, bytes);
  return bytes;
}

/** Each language reads its data from the package when it first needs it. */
export function installedLanguages(langs: Langs): Languages {
  return languagesOf(langs, readInstalledData);
}
