import { parse } from "node:path";
import { isZip, listBundle } from "../../core/formats/bundle.ts";
import type { InputFile } from "../../core/formats/input-file.ts";
import { NO_LIMITS } from "../../core/formats/limits.ts";
import { type OutputRead, readOutput } from "../../core/formats/output.ts";
import { withoutYear } from "../../core/formats/wmt25/years.ts";
import { formatLangs } from "../../core/languages.ts";
import { type Problem, Refusal } from "../../core/refusal.ts";
import { sourceOf, type TestSet } from "../../core/test-set.ts";
import { joinedFile } from "../files.ts";

export interface SystemOutput extends OutputRead {
  system: string;
}

interface Listed {
  system: string;
  path: string;
  unpack(): InputFile;
}

/** A zip is read as a server reads it, for a task that has this test set alone. */
function outputsIn(years: string[], { langs, conditions }: TestSet): Listed[] {
  const file = joinedFile(years);
  const path = years.length > 1 ? withoutYear(years[0]) : years[0];
  if (!isZip(file)) return [{ system: parse(path.replace(/\.gz$/i, "")).name, path, unpack: () => file }];
  const target = { slug: formatLangs(langs), langs, conditions: conditions.map(({ name }) => name) };
  return listBundle(file, [target], { limits: NO_LIMITS }).map((entry) => ({
    system: conditions.length > 1 ? `${entry.system}.${entry.condition}` : entry.system,
    path: `${path}/${entry.path}`,
    unpack: entry.unpack,
  }));
}

/** Each is one file, or the years of one output. All are read before any is refused, so one run tells of every bad file. */
export function readOutputs(files: string[][], testSet: TestSet): SystemOutput[] {
  const problems: Problem[] = [];
  function unlessRefused<Item>(read: () => Item[]): Item[] {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problems.push(...error.problems);
      return [];
    }
  }

  const listed = files.flatMap((years) => unlessRefused(() => outputsIn(years, testSet)));
  const distinct = (key: "system" | "path"): number => new Set(listed.map((output) => output[key])).size;
  const name = distinct("system") === distinct("path") ? "system" : "path";
  const source = sourceOf(testSet);
  const outputs = listed.flatMap((output) =>
    unlessRefused(() => [{ system: output[name], ...readOutput(output.unpack(), source, { limits: NO_LIMITS }) }]),
  );
  if (problems.length > 0) throw new Refusal(problems);
  return outputs;
}
