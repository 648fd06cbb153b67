// Whether the search for a glossary's terms depends on its size. See docs/performance.md.

import { join } from "node:path";
import { installedLanguages } from "../cli/serve/installation.ts";
import { inputFile } from "../cli/terminal/files.ts";
import type { TestSet } from "../core/base/test-set.ts";
import { writeCsv } from "../core/formats/files/table.ts";
import type { TestSetFiles } from "../core/formats/test-set.ts";
import { parseLangs } from "../core/language/codes.ts";
import { annotate } from "../core/terms/annotate.ts";
import type { GlossaryEntry } from "../core/terms/glossary.ts";
import { matchersFor } from "../core/terms/matcher.ts";
import { readTestSet } from "../library/index.ts";
import { type Figure, percentile } from "./figure.ts";
import { cpuSeconds } from "./job.ts";
import { chooseWorkload } from "./workload.ts";

const SIZES = [100, 100_000];
const RUNS = 3;
/** A prime, so that stepping by it scatters the picks over the whole list. */
const STRIDE = 7919;

function chooseFiles(): TestSetFiles {
  const root = process.env.TERMBOARD_TEST_DATA;
  const { langs, testSet } = root
    ? { langs: "en-fr", testSet: join(root, "data/tico19/all.en-fr.tmx") }
    : chooseWorkload();
  return { langs: parseLangs(langs), testset: inputFile(testSet) };
}

/** Pairs of the source's own words, so that nearly every word of the text starts an entry. */
function inventEntries({ segments }: TestSet, size: number): GlossaryEntry[] {
  const words = [...new Set(segments.flatMap(({ source }) => source.toLowerCase().match(/\p{L}+/gu) ?? []))];
  return Array.from({ length: size }, (_, index) => {
    const [first, second] = [index, index * STRIDE + Math.floor(index / words.length)].map(
      (at) => words[at % words.length],
    );
    return { source: `${first} ${second}`, targets: [`${second} ${first}`] };
  });
}

function timed(name: string, work: () => unknown): Figure {
  const times = Array.from({ length: RUNS }, () => cpuSeconds(work));
  return { name, value: 1000 * percentile(times, 50), unit: "ms" };
}

export async function run(): Promise<Figure[]> {
  const files = chooseFiles();
  const { testSet } = readTestSet(files);
  return SIZES.flatMap((size) => {
    const entries = inventEntries(testSet, size);
    const annotateFirst = (count: number): unknown =>
      annotate({ ...testSet, segments: testSet.segments.slice(0, count) }, () => entries, {
        matchers: matchersFor(installedLanguages(testSet.langs), "inflected"),
      });
    const rows = entries.map(({ source, targets }) => [source, ...targets]);
    const terms = { name: "glossary.csv", bytes: Buffer.from(writeCsv([["source", "target"], ...rows])) };
    return [
      timed(`${size} entries: indexing`, () => annotateFirst(1)),
      timed(`${size} entries: indexing and annotating`, () => annotateFirst(testSet.segments.length)),
      timed(`${size} entries: all of the import`, () => readTestSet({ ...files, terms })),
    ];
  });
}
