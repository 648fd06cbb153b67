/**
 * Chooses the segments and passages that raters see. Many whole outputs would not fit in memory, so the sampler is
 * given them one at a time, and notes for each excerpt whether a comparison could conceal its terms.
 *
 * If one system's terms cannot be concealed in an excerpt, no systems are compared there. Otherwise that system would
 * be compared only where it keeps close to the reference, and the systems' scores would rest on different texts.
 */
import type { JudgedOutput } from "../analysis/corpus.ts";
import { type MarkedSegment, type MarkedText, markOutput } from "../analysis/marked-segment.ts";
import type { Steps } from "../base/steps.ts";
import { rightOrWrong } from "../metrics/renderings.ts";
import { hasTargets } from "../terms/rules.ts";
import { canConceal } from "./conceal.ts";
import { type ItemPlan, shuffled } from "./items.ts";
import { type Passage, passageCutter, passagesOf } from "./passages.ts";
import type { SampledSegment, Sampling } from "./sample.ts";

export interface SamplingPlan extends ItemPlan {
  sampling: Sampling;
  segments: number;
}

/** A whole segment, or a passage of a document. */
export interface Excerpt {
  /** An index into the test set's segments. */
  segment: number;
  part?: { document: MarkedSegment; passage: Passage };
  /** The systems whose terms cannot be concealed here, in the order in which they were added. */
  unconcealable: number[];
  /** The distinct ways in which the systems render a passage's terms. Only the sampling `differing` fills this. */
  renderings: Set<string>;
}

/** A system cannot be compared if its terms cannot be concealed in this share of the excerpts that have a term. */
const NEARLY_ALWAYS = 0.9;
/** With fewer excerpts that have a term, that share says too little. */
const ENOUGH_TO_TELL = 10;

export class Sampler {
  readonly #plan: SamplingPlan;
  /** Each segment's excerpts, in the order of the draw. */
  readonly #excerpts: Excerpt[][];
  #systems = 0;

  /** `segments` are in the order of the draw. Those that are also in `documents` are divided into passages. */
  constructor(segments: readonly number[], documents: readonly MarkedSegment[], plan: SamplingPlan) {
    const bySegment = new Map(documents.map((document) => [document.number - 1, document]));
    this.#plan = plan;
    this.#excerpts = segments.map((segment) => {
      const document = bySegment.get(segment);
      const parts = document ? passagesOf(document).map((passage) => ({ document, passage })) : [undefined];
      const excerpts = parts.map((part): Excerpt => ({ segment, part, unconcealable: [], renderings: new Set() }));
      return shuffled(excerpts, plan.seed, "passage", segment);
    });
  }

  *add(output: JudgedOutput): Steps<void> {
    const system = this.#systems++;
    for (const excerpts of this.#excerpts) {
      const [{ segment, part: first }] = excerpts;
      const whole = markOutput(output, segment);
      const cutter = first && passageCutter(first.document.source, whole);
      for (const { part, unconcealable, renderings } of excerpts) {
        const cut = part && cutter?.(part.passage);
        if (cut?.sure === false || !canConceal(cut ?? whole)) unconcealable.push(system);
        if (!part || this.#plan.sampling === "random") continue;
        renderings.add(
          JSON.stringify(part.passage.occurrences.map((index) => rightOrWrong(output.outcomes[segment][index]))),
        );
      }
      if (first) yield;
    }
  }

  /**
   * Chooses at most one excerpt of each segment, in the test set's order, and counts the segments that give no
   * comparison. The protocol `comparison` draws others in their place. The protocol `terms` keeps them, since its term
   * checks matter most where the matcher found nothing.
   */
  choose(): { excerpts: Excerpt[]; uncompared: number } {
    const { protocol, sampling, segments } = this.#plan;
    const excerpts: Excerpt[] = [];
    let uncompared = 0;
    for (const all of this.#excerpts) {
      if (excerpts.length === segments) break;
      const offered = all.filter(({ part, renderings }) => !part || sampling === "random" || renderings.size > 1);
      const excerpt = offered.find(({ unconcealable }) => protocol !== "comparison" || unconcealable.length === 0);
      if (excerpt) excerpts.push(excerpt);
      if (protocol !== "scores" && offered.length > 0 && excerpt?.unconcealable.length !== 0) uncompared++;
    }
    return { excerpts: excerpts.sort((a, b) => a.segment - b.segment), uncompared };
  }

  /** The systems whose terms can hardly ever be concealed, as happens with a file in the wrong language. */
  incomparableSystems(hasTerms: (segment: number) => boolean): number[] {
    const withTerms = this.#excerpts
      .flat()
      .filter(({ segment, part }) => part?.passage.occurrences.length ?? hasTerms(segment));
    if (withTerms.length < ENOUGH_TO_TELL) return [];
    return [...Array(this.#systems).keys()].filter(
      (system) =>
        withTerms.filter(({ unconcealable }) => unconcealable.includes(system)).length >=
        NEARLY_ALWAYS * withTerms.length,
    );
  }
}

function cutOut({ part }: Excerpt, whole: MarkedText): MarkedText {
  if (!part) return whole;
  const { text, marks } = passageCutter(part.document.source, whole)(part.passage);
  // Copy the text, since a slice of a string keeps the whole document in memory.
  return { text: structuredClone(text), marks };
}

export function outputAt(excerpt: Excerpt, output: JudgedOutput): MarkedText {
  return cutOut(excerpt, markOutput(output, excerpt.segment));
}

/** Copies a segment's source and references, cut down to the excerpt. The caller adds the outputs. */
export function segmentAt(excerpt: Excerpt, segment: MarkedSegment): SampledSegment {
  if (!excerpt.part) return { ...segment, outputs: [] };
  const { occurrences } = excerpt.part.passage;
  return {
    ...segment,
    passage: { occurrences },
    occurrences: occurrences.map((index) => segment.occurrences[index]),
    source: cutOut(excerpt, segment.source),
    references: segment.references.map((reference) => cutOut(excerpt, reference)),
    outputs: [],
  };
}

/** Leaves out the occurrences that only forbid a form, since they list no wording for a rater to check. */
export function withDueTermsOnly(segment: SampledSegment): SampledSegment {
  const { occurrences, source, references, outputs, passage } = segment;
  const isDue = (_: unknown, index: number): boolean => hasTargets(occurrences[index]);
  const narrowed = ({ text, marks }: MarkedText): MarkedText => ({ text, marks: marks.filter(isDue) });
  return {
    ...segment,
    occurrences: occurrences.filter(isDue),
    source: narrowed(source),
    references: references.map(narrowed),
    outputs: outputs.map(narrowed),
    ...(passage && { passage: { occurrences: passage.occurrences.filter(isDue) } }),
  };
}
