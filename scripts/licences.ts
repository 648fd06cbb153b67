/** Collects the licences of the packages whose code is bundled into the build. */
import { globSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../bin/node-version.js";

const PACKAGE_FOLDER = /(?:node_modules\/(?:@[^/]+\/)?[^/.][^/]*\/)+/;
const LICENCE_FILE = /^(?:licen[cs]e|copying|notice)/i;

const PREFACE =
  "Termboard's build includes code of the packages below. The Japanese dictionary's licence is in client/ipadic.\n";

/** The files that went into a bundle, by its source maps. */
export function mappedSources(folder: string): string[] {
  return globSync("**/*.map", { cwd: folder }).flatMap(
    (name): string[] => JSON.parse(readFileSync(join(folder, name), "utf8")).sources,
  );
}

function licenceOf(folder: string): string {
  const read = (file: string): string => readFileSync(join(ROOT, folder, file), "utf8").trim();
  const { name, version, license = "see below", author, repository } = JSON.parse(read("package.json"));
  const texts = readdirSync(join(ROOT, folder)).filter((file) => LICENCE_FILE.test(file));
  // Some packages name their licence, but ship no text of it.
  const credit = [author?.name ?? author, repository?.url ?? repository].filter(Boolean).join(", ");
  return `${[`==== ${name} ${version} (${license})`, credit, ...texts.map(read)].join("\n\n")}\n`;
}

/** The licence of each package that one of the files belongs to. */
export function licencesOf(files: string[]): string {
  const folders = new Set(files.flatMap((file) => file.match(PACKAGE_FOLDER)?.[0] ?? []));
  return [PREFACE, ...[...folders].sort().map(licenceOf)].join("\n");
}
