import type { Token } from "../language/language.ts";
import { type Stretch, wholeTokens } from "../terms/stretch.ts";
import type { Comparison, Metric } from "./metric.ts";
import { TERM_METRIC, termsInOutput, termsOfSegment } from "./term-metric.ts";

export const wo2 = windowOverlap(2);
export const wo3 = windowOverlap(3);

function windowOverlap(size: number): Metric {
  return {
    ...TERM_METRIC,
    id: `wo${size}`,
    name: `Window overlap ${size}`,
    canRank: true,
    needsReferences: true,
    summary: `Whether matched terms stand in the right place, judged by the ${size} words on either side of them.`,
    version: 1,
    units: { width: 2, measure: (comparison) => [meanOverlap(comparison, size), 1] },
  };
}

/** Averages over the matched occurrences that have neighbours in the reference. A segment with none scores 0. */
function meanOverlap(comparison: Comparison, size: number): number {
  if (comparison.item.segment.terms.length === 0) return 0;
  const terms = termsOfSegment(comparison.item);
  const { tokens, matches } = termsInOutput(comparison);
  const overlaps = matches.flatMap((match, occurrence) => {
    const found = terms.inReference(occurrence);
    if (!match || !found) return [];
    const expected = windowAround(found.match, found.reference.tokens, size);
    return expected.length === 0 ? [] : countShared(expected, windowAround(match, tokens, size)) / expected.length;
  });
  return overlaps.reduce((sum, overlap) => sum + overlap, 0) / (overlaps.length || 1);
}

function windowAround(stretch: Stretch, tokens: readonly Token[], size: number): string[] {
  const { from, to } = wholeTokens(stretch);
  return [...wordsFrom(from - 1, -1, tokens, size), ...wordsFrom(to, 1, tokens, size)];
}

function wordsFrom(start: number, step: 1 | -1, tokens: readonly Token[], size: number): string[] {
  const words: string[] = [];
  for (let position = start; position >= 0 && position < tokens.length && words.length < size; position += step) {
    if (tokens[position].isWord) words.push(tokens[position].text);
  }
  return words;
}

/** A word counts as often as both sides have it. */
function countShared(expected: readonly string[], found: readonly string[]): number {
  const unmatched = [...expected];
  for (const word of found) if (unmatched.includes(word)) unmatched.splice(unmatched.indexOf(word), 1);
  return expected.length - unmatched.length;
}
