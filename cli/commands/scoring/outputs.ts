import { parse } from "node:path";
import { type Problem, Refusal } from "../../../core/base/refusal.ts";
import { sourceOf } from "../../../core/base/test-set.ts";
import { isZip } from "../../../core/formats/files/archives.ts";
import type { InputFile } from "../../../core/formats/files/input-file.ts";
import { NO_LIMITS } from "../../../core/formats/files/limits.ts";
import { type OutputRead, readOutput } from "../../../core/formats/output.ts";
import type { Destination } from "../../../core/formats/output-names.ts";
import { listOutputs } from "../../../core/formats/output-zip.ts";
import type { TestSetRead } from "../../../core/formats/test-set.ts";
import { comesInYears, withoutYear } from "../../../core/formats/years.ts";
import { formatLangs } from "../../../core/language/codes.ts";
import { joinedFile } from "../../terminal/files.ts";

export interface SystemOutput extends OutputRead {
  system: string;
}

interface Listed {
  system: string;
  path: string;
  unpack(): InputFile;
}

/** A zip is read as a server reads it, for a task that has this test set alone. */
function destinationOf(
  { testSet: { langs, segments, ...testSet }, format }: TestSetRead,
  isJoined: boolean,
): Destination {
  const conditions = testSet.conditions.map(({ name }) => name);
  const documents = new Set(segments.map(({ doc }) => doc)).size;
  const hasYears = isJoined || comesInYears({ format, segments: segments.length, documents, conditions });
  return { slug: formatLangs(langs), langs, conditions, hasYears };
}

function outputsIn(years: string[], target: Destination): Listed[] {
  const file = joinedFile(years);
  const path = years.length > 1 ? withoutYear(years[0]) : years[0];
  if (!isZip(file)) return [{ system: parse(path.replace(/\.gz$/i, "")).name, path, unpack: () => file }];
  return listOutputs(file, [target], { limits: NO_LIMITS, isOffline: true }).map((entry) => ({
    system: target.conditions.length > 1 ? `${entry.system}.${entry.condition}` : entry.system,
    path: `${path}/${entry.path}`,
    unpack: entry.unpack,
  }));
}

/**
 * All are read before any is refused, so one run tells of every bad file. Where the test set `isJoined` from years, so
 * are the files whose names differ only in a year.
 */
export function readOutputs(paths: string[], read: TestSetRead, isJoined: boolean): SystemOutput[] {
  const problems: Problem[] = [];
  function unlessRefused<Item>(step: () => Item[]): Item[] {
    try {
      return step();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problems.push(...error.problems);
      return [];
    }
  }

  const files = isJoined ? [...Map.groupBy(paths, withoutYear).values()] : paths.map((path) => [path]);
  const target = destinationOf(read, isJoined);
  const listed = files.flatMap((years) => unlessRefused(() => outputsIn(years, target)));
  const distinct = (key: "system" | "path"): number => new Set(listed.map((output) => output[key])).size;
  const name = distinct("system") === distinct("path") ? "system" : "path";
  const source = sourceOf(read.testSet);
  const outputs = listed.flatMap((output) =>
    unlessRefused(() => [{ system: output[name], ...readOutput(output.unpack(), source, { limits: NO_LIMITS }) }]),
  );
  if (problems.length > 0) throw new Refusal(problems);
  return outputs;
}
