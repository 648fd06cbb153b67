import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { scratchFolder } from "../server.ts";

export const inSample = (path) => join(import.meta.dirname, "../../sample", path);
export const SAMPLE = JSON.parse(readFileSync(inSample("task.json"), "utf8"));

/** Writes each list of lines to its name in a new folder, and gives a function from a name to its path. */
export function writeFiles(files) {
  const folder = scratchFolder();
  for (const [name, lines] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), `${lines.join("\n")}\n`);
  }
  return (name = ".") => join(folder, name);
}
