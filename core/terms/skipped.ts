/** Counts the glossary entries that stand in the source, and are passed over before any reference is searched. */
import type { HandoutTerm, SourceSegment } from "../base/test-set.ts";

const MOST_EXAMPLES = 5;
const MOST_TARGETS = 10;

/** An entry stands inside another entry, or overlaps an annotation, or is in a segment that has no reference. */
export const SKIP_REASONS = ["nested", "annotated", "unscored_segment"] as const;
export type SkipReason = (typeof SKIP_REASONS)[number];

/** A term that was passed over for one reason, with the first few of its forms and segments. */
export interface SkippedTerm {
  source: string;
  targets: string[];
  reason: SkipReason;
  /** The first few of the terms that took its place. */
  hiddenBy: string[];
  occurrences: number;
  segments: { doc: string; id: string }[];
}

/** It keeps a count for each term and no occurrences, since no limit bounds how many of those a source has. */
export class SkippedTerms {
  readonly #terms = new Map<string, SkippedTerm>();

  add({ source, targets }: HandoutTerm, reason: SkipReason, { doc, id }: SourceSegment, hiddenBy?: string): void {
    const key = `${reason} ${source}`;
    const term = this.#terms.get(key) ?? {
      ...{ source, targets: targets.slice(0, MOST_TARGETS), reason },
      ...{ hiddenBy: [], occurrences: 0, segments: [] },
    };
    this.#terms.set(key, term);
    term.occurrences++;
    const last = term.segments.at(-1);
    if (term.segments.length < MOST_EXAMPLES && (last?.doc !== doc || last.id !== id)) term.segments.push({ doc, id });
    if (hiddenBy === undefined || term.hiddenBy.includes(hiddenBy)) return;
    if (term.hiddenBy.length < MOST_EXAMPLES) term.hiddenBy.push(hiddenBy);
  }

  list(): SkippedTerm[] {
    return [...this.#terms.values()];
  }
}
