/**
 * Checks the types of the source, the site's .astro files included. Run it with `node scripts/check-types.ts`.
 *
 * `astro check` needs TypeScript 6, and takes three times as long as this whole script. So Astro's converter writes each
 * .astro file out as TSX for TypeScript 7, and site/tsconfig.check.json lays those files over the checkout.
 */
import { spawnSync } from "node:child_process";
import { globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { convertToTsx } from "@astrojs/astro2tsx";
import { ROOT } from "../bin/node-version.js";

const CONVERTED = "site/.astro/converted";

const linesBefore = (text: string, offset: number): number => text.slice(0, offset).split("\n").length - 1;

interface Converted {
  /** TypeScript looks for an import of X.astro in X.astro.tsx, so each name is the source's with a further ending. */
  ending: string;
  code: string;
  /** Gives the line of the source that a line of `code` came from. Both count from 1. */
  lineInSource(line: number): number;
}

/** Gives the component, and then each of its scripts as a module. */
function convert(path: string): Converted[] {
  const source = readFileSync(join(ROOT, path), "utf8");
  const { code, mappings, scripts, diagnostics, hasParseErrors } = convertToTsx(source, { filename: path });
  if (hasParseErrors) throw new Error(`${path}: ${diagnostics.map(({ message }) => message).join(" ")}`);
  const lineInSource = (line: number): number => {
    const stretches = mappings.map(([from, , to]) => [linesBefore(code, from), linesBefore(source, to)]);
    const [from, to] = stretches.findLast(([start]) => start < line) ?? [0, 0];
    return line - from + to;
  };
  const modules = scripts.filter(({ type }) => type === "processed-module");
  return [
    { ending: ".tsx", code, lineInSource },
    ...modules.map(({ content, position }, index) => ({
      ending: `.script${index}.ts`,
      code: `${content}\nexport {};\n`,
      lineInSource: (line: number) => line + linesBefore(source, position.start),
    })),
  ];
}

/** Writes the converted files. The function that it gives points an error message back at the .astro file and line. */
function convertSite(): (message: string) => string {
  rmSync(join(ROOT, CONVERTED), { recursive: true, force: true });
  const origins = new Map<string, (line: number) => string>();
  for (const path of globSync("site/src/**/*.astro", { cwd: ROOT })) {
    mkdirSync(dirname(join(ROOT, CONVERTED, path)), { recursive: true });
    for (const { ending, code, lineInSource } of convert(path)) {
      const name = `${CONVERTED}/${path}${ending}`;
      writeFileSync(join(ROOT, name), code);
      origins.set(name, (line) => `${path}(${lineInSource(line)})`);
    }
  }
  return (message) =>
    message.replace(/^(\S+)\((\d+),\d+\)/, (place, name, line) => origins.get(name)?.(Number(line)) ?? place);
}

/** Gives TypeScript's messages on a project. The lines of a message after its first are indented. */
function faultsOf(project: string): string[] {
  const tsc = ["node_modules/typescript-native/bin/tsc", "--project", project, "--singleThreaded", "--pretty", "false"];
  const { status, stdout, stderr } = spawnSync(process.execPath, tsc, { cwd: ROOT, encoding: "utf8" });
  if (status !== 0 && !stdout) throw new Error(`TypeScript did not check ${project}.\n${stderr}`);
  return stdout.match(/^\S.*(?:\n .*)*/gm) ?? [];
}

const withSource = convertSite();
// The site reads the Worker's code for the API's types, but that code is not written for the browser's globals.
const inSite = faultsOf("site/tsconfig.check.json").filter((message) => !message.startsWith("worker/"));
const faults = [...faultsOf("tsconfig.json"), ...inSite.map(withSource)];
console.log(faults.join("\n") || "The types are right.");
process.exitCode = faults.length > 0 ? 1 : 0;
