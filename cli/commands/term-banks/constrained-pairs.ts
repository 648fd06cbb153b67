import type { Langs } from "../../../core/base/test-set.ts";
import { glossaryConstraints } from "../../../core/term-banks/constraints/glossary-constraints.ts";
import { PseudoTerms } from "../../../core/term-banks/constraints/pseudo-terms.ts";
import type { Constraint } from "../../../core/term-banks/constraints/tags.ts";
import type { GlossaryEntry } from "../../../core/terms/glossary.ts";
import { installedLanguages } from "../../serve/installation.ts";
import { alignerFor } from "./pair-aligner.ts";
import type { CorpusPair } from "./pair-stream.ts";

/** A pair, with every term that could be annotated in it. */
interface ConstrainedPair {
  pair: CorpusPair;
  candidates: Constraint[];
}

export async function* fromGlossary(
  pairs: AsyncIterable<CorpusPair>,
  entries: GlossaryEntry[],
  langs: Langs,
): AsyncGenerator<ConstrainedPair> {
  const find = glossaryConstraints(entries, installedLanguages(langs));
  for await (const pair of pairs) yield { pair, candidates: find(pair.source, pair.target) };
}

/** Only the first pairs are held in memory, to learn from. */
export async function* fromAlignedPhrases(
  pairs: AsyncGenerator<CorpusPair>,
  langs: Langs,
  { learnFrom, alignments }: { learnFrom: number; alignments?: string },
): AsyncGenerator<ConstrainedPair> {
  const first: CorpusPair[] = [];
  while (first.length < learnFrom) {
    const next = await pairs.next();
    if (next.done) break;
    first.push(next.value);
  }
  const align = await alignerFor(first, langs, alignments);
  const pseudoTerms = new PseudoTerms();
  const aligned = first.map((pair) => ({ ...pair, phrases: align(pair) }));
  for (const pair of aligned) pseudoTerms.learn(pair);
  for (const pair of aligned.splice(0)) yield { pair, candidates: pseudoTerms.in(pair) };
  for await (const pair of pairs) yield { pair, candidates: pseudoTerms.in({ ...pair, phrases: align(pair) }) };
}
