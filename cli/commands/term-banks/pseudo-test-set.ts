import { count } from "../../../core/base/wording.ts";
import { writeTestSet } from "../../../core/formats/texts/termboard-jsonl.ts";
import { parseLangs } from "../../../core/language/codes.ts";
import { pseudoTermTestSet, Sampler } from "../../../core/term-banks/constraints.ts";
import { Lemmas } from "../../../core/term-banks/lemmas.ts";
import { installedLanguages } from "../../serve/installation.ts";
import { note, print } from "../../terminal/terminal.ts";
import { alignerFor } from "./aligning.ts";
import { type CorpusOptions, type CorpusPair, readPairs } from "./parallel-text.ts";
import { requireOwnFiles, writeWhole } from "./pending-file.ts";

export interface PseudoTestSetOptions extends CorpusOptions {
  output?: string;
  seed: number;
}

export async function makeTestSet(options: PseudoTestSetOptions): Promise<void> {
  const { source, reference, tmx, alignments, output, seed } = options;
  if (output) requireOwnFiles([output], [source, reference, tmx, alignments]);
  const langs = parseLangs(options.langs);
  const pairs: CorpusPair[] = [];
  for await (const pair of readPairs(options)) pairs.push(pair);
  const align = await alignerFor(pairs, langs, alignments);
  const aligned = pairs.map((pair) => ({ ...pair, phrases: align(pair) }));
  const lemmas = new Lemmas(
    installedLanguages(langs).target,
    pairs.map(({ target }) => target),
  );
  const testSet = pseudoTermTestSet(aligned, langs, lemmas, new Sampler(seed));
  const text = writeTestSet(testSet);
  if (output) await writeWhole([output], async ([file]) => file.write(text));
  else print(text.trimEnd());
  const occurrences = testSet.segments.flatMap(({ terms }) => terms).length;
  note(`The test set has ${count(pairs.length, "segment")} and ${count(occurrences, "occurrence")} of pseudo-terms.`);
}
