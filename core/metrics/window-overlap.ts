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
  let sum = 0;
  let count = 0;
  for (let occurrence = 0; occurrence < matches.length; occurrence++) {
    const match = matches[occurrence];
    const found = terms.inReference(occurrence);
    if (!match || !found) continue;
    const expected = windowAround(found.match, found.reference.tokens, size);
    if (expected.length === 0) continue;
    sum += countShared(expected, windowAround(match, tokens, size)) / expected.length;
    count++;
  }
  return sum / (count || 1);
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
  const unmatched: (string | undefined)[] = [...expected];
  let shared = 0;
  for (const word of found) {
    const place = unmatched.indexOf(word);
    if (place < 0) continue;
    unmatched[place] = undefined;
    shared++;
  }
  return shared;
}
