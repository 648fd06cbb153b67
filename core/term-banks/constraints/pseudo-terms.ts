import { Refusal } from "../../base/refusal.ts";
import { DEFAULT_CONDITION, type Langs, type TestSet } from "../../base/test-set.ts";
import { DEFAULT_DOCUMENT } from "../../formats/segments/format.ts";
import { setAsideUnscored } from "../../formats/segments/rows.ts";
import type { Constraint } from "../../formats/texts/tagged-text.ts";
import type { PhrasePair, SentencePair } from "../aligned-phrases.ts";
import type { Sampler } from "./sampler.ts";

/** With no parser to find noun phrases, longer stretches are mostly pieces of clauses. */
export const PSEUDO_TERM_WORDS = 3;

export interface AlignedPair extends SentencePair {
  phrases: PhrasePair[];
}

type PseudoTerm = Constraint & PhrasePair;

/** Takes aligned phrases for terms. The commonest form of a target stands in for its lemma. */
export class PseudoTerms {
  readonly #counts = new Map<string, number>();
  /** By the key of a target. */
  readonly #commonest = new Map<string, { form: string; count: number }>();

  learn({ target, phrases }: AlignedPair): void {
    for (const { targetKey, targetSpan } of phrases) {
      const form = target.slice(...targetSpan);
      const count = (this.#counts.get(form) ?? 0) + 1;
      this.#counts.set(form, count);
      if (count > (this.#commonest.get(targetKey)?.count ?? 0)) this.#commonest.set(targetKey, { form, count });
    }
  }

  /** A target that was never learned keeps the form that it has here. */
  in({ target, phrases }: AlignedPair): PseudoTerm[] {
    return phrases.map((phrase) => ({
      ...phrase,
      span: phrase.sourceSpan,
      target: this.#commonest.get(phrase.targetKey)?.form ?? target.slice(...phrase.targetSpan),
    }));
  }
}

/** A segment for each pair, with a sample of its aligned phrases both annotated and handed out. */
export function pseudoTermTestSet(pairs: readonly AlignedPair[], langs: Langs, sampler: Sampler): TestSet {
  const pseudoTerms = new PseudoTerms();
  for (const pair of pairs) pseudoTerms.learn(pair);
  const segments = pairs.map((pair, index) => ({
    id: String(index + 1),
    doc: DEFAULT_DOCUMENT,
    source: pair.source,
    references: pair.target.trim() ? [pair.target] : [],
    terms: sampler.choose(pseudoTerms.in(pair)).map(({ sourceSpan, targetSpan, target }) => ({
      source: pair.source.slice(...sourceSpan),
      targets: [target],
      sourceSpan,
      referenceSpan: targetSpan,
    })),
  }));
  if (segments.every(({ terms }) => terms.length === 0)) {
    const message = "No phrase was aligned, so there are no terms. Check the language pair, and give more text.";
    throw new Refusal({ code: "no_aligned_phrases", message });
  }
  const handout = segments.map(({ terms }) => terms.map(({ source, targets }) => ({ source, targets })));
  return setAsideUnscored({ langs, segments, conditions: [{ name: DEFAULT_CONDITION, handout }] });
}
