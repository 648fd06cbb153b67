/** Finds the test sets and outputs in a clone of the WMT25 terminology task's repository. */

import { globSync } from "node:fs";
import { basename, join } from "node:path";
import { Failure } from "../../terminal/terminal.ts";
import type { Listing } from "./published-task.ts";

const REFERENCE = /^full_data(?:\.(?<pair>[a-z]{4})|_(?<year>20\d\d))\.jsonl$/;
/** A system's name may itself have dots. */
const OUTPUT = {
  1: /^(?<system>.+)\.(?<pair>[a-z]{4})\.(?<condition>[^.]+)\.jsonl$/,
  2: /^(?<system>.+)\.(?<year>20\d\d)\.(?<pair>[a-z]{4})\.(?<condition>[^.]+)\.jsonl$/,
};

type Track = keyof typeof OUTPUT;

/** In track 2, a test set or an output has a file for each year. */
interface Part {
  path: string;
  langs: string;
  year?: string;
}

const TRACK_TITLES = { 1: "Track 1: sentences", 2: "Track 2: documents" };

const langsOf = (pair: string): string => `${pair.slice(0, 2)}-${pair.slice(2)}`;
const pathsOf = (parts: Part[]): string[] => parts.map(({ path }) => path);
const yearsOf = (parts: Part[]): string =>
  parts
    .map(({ year }) => year)
    .sort()
    .join(", ");

function filesIn(folder: string, pattern: string): string[] {
  return globSync(`{.,ranking}/${pattern}`, { cwd: folder })
    .sort()
    .map((path) => join(folder, path));
}

/** A reference of track 2 does not name its direction, which the task alternated from year to year. */
function referenceAt(path: string): Part[] {
  const { pair, year } = REFERENCE.exec(basename(path))?.groups ?? {};
  if (year) return [{ path, year, langs: Number(year) % 2 === 1 ? "en-zh" : "zh-en" }];
  return pair ? [{ path, langs: langsOf(pair) }] : [];
}

function listTrack(folder: string, track: Track): Listing {
  const listed: Listing = { testSets: [], outputs: [], leftOut: [], ignored: [] };
  const references = filesIn(folder, `references/track${track}/*.jsonl`).flatMap((path) => {
    const parts = referenceAt(path);
    if (parts.length === 0) listed.ignored.push(path);
    return parts;
  });
  for (const [langs, parts] of Map.groupBy(references, ({ langs }) => langs)) {
    listed.testSets.push({
      slug: langs,
      langs,
      track: { slug: `track${track}`, title: TRACK_TITLES[track] },
      paths: pathsOf(parts),
    });
  }

  const sent = filesIn(folder, `submissions/track${track}/**/*.jsonl`).flatMap((path) => {
    const { system, year, pair = "", condition } = OUTPUT[track].exec(basename(path))?.groups ?? {};
    const langs = langsOf(pair);
    if (references.some((part) => part.langs === langs && part.year === year)) {
      return { path, langs, year, system, condition };
    }
    if (pair)
      listed.leftOut.push({ what: path, why: `There is no reference for ${langs}${year ? ` in ${year}` : ""}.` });
    else listed.ignored.push(path);
    return [];
  });
  const outputs = Map.groupBy(sent, ({ path, langs, system, condition }) =>
    track === 1 ? path : `${langs}/${condition}/${system}`,
  );
  for (const parts of outputs.values()) {
    const [{ langs, system, condition }] = parts;
    const [has, needs] = [parts, references.filter((part) => part.langs === langs)].map(yearsOf);
    if (has === needs) listed.outputs.push({ set: langs, team: system, system, condition, paths: pathsOf(parts) });
    else
      listed.leftOut.push({
        what: pathsOf(parts).join(" + "),
        why: `The output covers ${has}, and ${langs} joins ${needs}.`,
      });
  }
  return listed;
}

/** Lists both tracks, from the root of the published repository or from its ranking folder. */
export function listWmt25(folder: string): Listing {
  const [first, second] = [listTrack(folder, 1), listTrack(folder, 2)];
  const listed: Listing = {
    testSets: [...first.testSets, ...second.testSets],
    outputs: [...first.outputs, ...second.outputs],
    leftOut: [...first.leftOut, ...second.leftOut],
    ignored: [...first.ignored, ...second.ignored],
  };
  if (listed.testSets.length > 0) return listed;
  throw new Failure(
    `${folder} has no references/track1 or track2 with full_data files; give a clone of github.com/wmt-conference/wmt25-terminology.`,
  );
}
