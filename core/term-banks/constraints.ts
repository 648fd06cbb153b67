/**
 * Chooses the soft constraints of training data: the terms of a sentence that are tagged with their translations. They
 * come from a glossary, or else they are pseudo-terms, which are aligned phrases taken for terms.
 */
import { Refusal } from "../base/refusal.ts";
import { DEFAULT_CONDITION, type Langs, type TestSet } from "../base/test-set.ts";
import { DEFAULT_DOCUMENT } from "../formats/segments/format.ts";
import { setAsideUnscored } from "../formats/segments/rows.ts";
import { type Constraint, wholeWordTerms, withoutOverlaps } from "../formats/texts/tagged-text.ts";
import type { Languages } from "../language/language.ts";
import { Glossary, type GlossaryEntry } from "../terms/glossary.ts";
import { matchersFor } from "../terms/matcher.ts";
import { SegmentTerms } from "../terms/segment-terms.ts";
import type { PhrasePair, SentencePair } from "./aligned-phrases.ts";
import type { Lemmas } from "./lemmas.ts";

/** Finds the terms of a sentence whose target stands in its translation, each with the glossary's form of it. */
export function glossaryConstraints(
  entries: readonly GlossaryEntry[],
  languages: Languages,
): (source: string, target: string) => Constraint[] {
  const matchers = matchersFor(languages, "inflected");
  const glossary = new Glossary(entries, matchers.source);
  return (source, target) => {
    const terms = wholeWordTerms(glossary, source, matchers.source);
    if (terms.length === 0) return [];
    const [{ matches }] = new SegmentTerms({ id: "", doc: "", source, references: [target], terms }, matchers)
      .references;
    return matches.flatMap((match, index) => (match ? { span: terms[index].sourceSpan, target: match.form.text } : []));
  };
}

/**
 * A pseudo-term has at most this many words. With no parser to find noun phrases, longer ones are mostly pieces of
 * clauses.
 */
export const PSEUDO_TERM_WORDS = 3;

interface AlignedPair extends SentencePair {
  phrases: PhrasePair[];
}

type PseudoTerm = Constraint & PhrasePair;

/** Takes a pair's aligned phrases for terms, with the lemmas of their translations for targets. */
export function pseudoTermsIn({ target, phrases }: AlignedPair, lemmas: Lemmas): PseudoTerm[] {
  return phrases.map((phrase) => ({
    ...phrase,
    span: phrase.sourceSpan,
    target: lemmas.of(target.slice(...phrase.targetSpan)),
  }));
}

/** Makes a segment of each pair. A sample of its aligned phrases is both annotated and handed out. */
export function pseudoTermTestSet(
  pairs: readonly AlignedPair[],
  langs: Langs,
  lemmas: Lemmas,
  sampler: Sampler,
): TestSet {
  const segments = pairs.map((pair, index) => ({
    id: String(index + 1),
    doc: DEFAULT_DOCUMENT,
    source: pair.source,
    references: pair.target.trim() ? [pair.target] : [],
    terms: sampler.choose(pseudoTermsIn(pair, lemmas)).map(({ sourceSpan, targetSpan, target }) => ({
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

/** Chooses which of a sentence's terms to annotate, so that sentences with n + 1 are half as many as those with n. */
export class Sampler {
  /** At each index, this counts the sentences that have been given that many terms. */
  readonly sentences: number[] = [0];
  #state: number;

  constructor(seed: number) {
    this.#state = seed;
  }

  /** The chosen terms do not overlap, and come from left to right. A sentence with any candidate gets at least one. */
  choose<Candidate extends Constraint>(candidates: readonly Candidate[]): Candidate[] {
    const drawn = candidates.map((candidate) => ({ candidate, lot: this.#random() })).sort((a, b) => a.lot - b.lot);
    const apart = withoutOverlaps(drawn.map(({ candidate }) => candidate));
    // Take as many terms as the counts so far allow. A random number would tag too few, since many sentences have few
    // candidates.
    let terms = Math.min(apart.length, this.sentences.length);
    while (terms > 1 && 2 * ((this.sentences[terms] ?? 0) + 1) > this.sentences[terms - 1]) terms--;
    this.sentences[terms] = (this.sentences[terms] ?? 0) + 1;
    return apart.slice(0, terms).sort((a, b) => a.span[0] - b.span[0]);
  }

  /** Draws from a Weyl sequence that is mixed by MurmurHash3's finaliser. */
  #random(): number {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    const once = Math.imul(this.#state ^ (this.#state >>> 16), 0x85ebca6b);
    const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
    return (twice ^ (twice >>> 16)) >>> 0;
  }
}
