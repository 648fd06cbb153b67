import { existsSync, globSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { zipSync } from "fflate";
import { count } from "../../../core/base/wording.ts";
import type { InputFile } from "../../../core/formats/files/input-file.ts";
import { LIMITS } from "../../../core/formats/files/limits.ts";
import { inputFile } from "../../terminal/files.ts";
import { Failure } from "../../terminal/terminal.ts";

export const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

/** Packs a folder of outputs, without its hidden files. The paths begin with its own name, which may be a track's. */
export function zipFolder(folder: string): InputFile {
  const files = globSync("**/*", { cwd: folder })
    .sort()
    .map((path) => ({ path, stats: statSync(join(folder, path), { throwIfNoEntry: false }) }))
    .filter(({ stats }) => !stats?.isDirectory());
  if (files.length === 0) throw new Failure(`${folder} has no files. Give the folder that holds the outputs.`);
  const bytes = files.reduce((sum, { stats }) => sum + (stats?.size ?? 0), 0);
  if (files.length > LIMITS.zipFiles || bytes > LIMITS.zipBytes) {
    const [has, most] = [
      [files.length, bytes],
      [LIMITS.zipFiles, LIMITS.zipBytes],
    ].map(([amount, size]) => `${count(amount, "file")} and ${count(size, "byte")}`);
    throw new Failure(`${folder} has ${has}, and the limits are ${most}. Send its folders one at a time.`);
  }
  // A server skips hidden folders, so the name loses any dot at its start.
  const top = basename(resolve(folder)).replace(/^\.+/, "") || "outputs";
  const entries = files.map(({ path }) => [`${top}/${path}`, inputFile(join(folder, path)).bytes]);
  return { name: folder, bytes: zipSync(Object.fromEntries(entries)) };
}
