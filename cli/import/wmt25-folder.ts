import { globSync } from "node:fs";
import { basename, join } from "node:path";
import { Failure } from "../failure.ts";
import type { Output } from "./loading.ts";

const REFERENCE = /^full_data\.([a-z]{2})([a-z]{2})\.jsonl$/;
/** A system's name may itself have dots. */
const OUTPUT = /^(.+)\.([a-z]{2})([a-z]{2})\.([^.]+)\.jsonl$/;

export interface Wmt25Folder {
  /** Each is named after its language pair. */
  testSets: { langs: string; path: string }[];
  outputs: Output[];
  /** Files among the submissions whose names match no test set. */
  strays: string[];
}

function filesIn(folder: string, pattern: string): string[] {
  return globSync(`{.,ranking}/${pattern}`, { cwd: folder })
    .sort()
    .map((path) => join(folder, path));
}

/** Lists track 1, from the root of the published repository or from its ranking folder. */
export function listWmt25(folder: string): Wmt25Folder {
  const testSets = filesIn(folder, "references/track1/*.jsonl").flatMap((path) => {
    const [, source, target] = REFERENCE.exec(basename(path)) ?? [];
    return source ? [{ langs: `${source}-${target}`, path }] : [];
  });
  if (testSets.length === 0) {
    throw new Failure(
      `${folder} has no references/track1/full_data.*.jsonl; give a clone of github.com/wmt-conference/wmt25-terminology.`,
    );
  }
  const listed: Wmt25Folder = { testSets, outputs: [], strays: [] };
  for (const path of filesIn(folder, "submissions/track1/**/*.jsonl")) {
    const [, system, source, target, condition] = OUTPUT.exec(basename(path)) ?? [];
    const set = `${source}-${target}`;
    if (testSets.some(({ langs }) => langs === set))
      listed.outputs.push({ set, team: system, system, condition, path });
    else listed.strays.push(path);
  }
  return listed;
}
