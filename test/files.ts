import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { zipSync } from "fflate";
import { scratchFolder } from "./server.ts";

export const inSample = (path) => join(import.meta.dirname, "../sample", path);
export const SAMPLE = JSON.parse(readFileSync(inSample("task.json"), "utf8"));

const bytesOf = (content) => (Array.isArray(content) ? Buffer.from(`${content.join("\n")}\n`) : content);

export const zipOf = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, content]) => [name, bytesOf(content)])));

/** Writes each list of lines, or bytes, to its name in a new folder, and gives a function from a name to its path. */
export function writeFiles(files) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytesOf(content));
  }
  return (name = ".") => join(folder, name);
}
