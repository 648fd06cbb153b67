/**
 * Makes cases with a known answer for the locator. Where both the reference and an output have a term, the reference and
 * the annotation get nonsense in its place. The output then misses the term, and its own word is the wrong rendering.
 */

import type { Span } from "../core/base/test-set.ts";
import type { Outcome } from "../core/terms/outcome.ts";
import { createScorer, runThrough, type Segment, type TestSet } from "../library/index.ts";

export interface LocatorCases {
  testSet: TestSet;
  output: string[];
  /** The same output with those words deleted. */
  shortened: string[];
  /** The span of each changed occurrence in the output. */
  answers: { segment: number; occurrence: number; span: Span }[];
}

export function outcomesOf(testSet: TestSet, outputs: string[][]): Outcome[][][] {
  const scorer = createScorer(testSet, { matching: "inflected", tokenizer: "13a" }, { metrics: ["term_accuracy"] });
  return runThrough(scorer.measure(outputs)).map(({ outcomes }) => outcomes);
}

/** Gives as many made-up words as the source term has, and the same ones for the same term. */
function nonsenseFor(source: string): string {
  const letters = (word: string): string => Array.from(word, (letter) => "qxzj"[letter.charCodeAt(0) % 4]).join("");
  return source
    .toLowerCase()
    .split(/\s+/)
    .map((word) => `Zq${letters(word)}k`)
    .join(" ");
}

function replaced(text: string, changes: { span: Span; words: string }[]): string {
  const lastFirst = changes.toSorted((a, b) => b.span[0] - a.span[0]);
  return lastFirst.reduce((sofar, { span, words }) => sofar.slice(0, span[0]) + words + sofar.slice(span[1]), text);
}

export function locatorCases(testSet: TestSet, output: string[]): LocatorCases {
  const [inReferences, inOutput] = outcomesOf(testSet, [
    testSet.segments.map(({ references }) => references[0]),
    output,
  ]);
  const answers: LocatorCases["answers"] = [];
  const shortened = [...output];
  const segments = testSet.segments.map((original, segment): Segment => {
    /** Gives the span of an occurrence's match, unless another match shares words with it. */
    const ownSpan = (outcomes: Outcome[], occurrence: number): Span | undefined => {
      const spans = outcomes.map((outcome) => (outcome.kind === "matched" ? outcome.span : undefined));
      const own = spans[occurrence];
      return own && !spans.some((span, index) => span && index !== occurrence && span[0] < own[1] && own[0] < span[1])
        ? own
        : undefined;
    };
    const changes = original.terms.flatMap(({ source }, occurrence) => {
      const [inReference, span] = [inReferences, inOutput].map((outcomes) => ownSpan(outcomes[segment], occurrence));
      return inReference && span ? { occurrence, inReference, span, words: nonsenseFor(source) } : [];
    });
    answers.push(...changes.map(({ occurrence, span }) => ({ segment, occurrence, span })));
    shortened[segment] = replaced(
      output[segment],
      changes.map(({ span }) => ({ span, words: "" })),
    );
    return {
      ...original,
      references: [
        replaced(
          original.references[0],
          changes.map(({ inReference, words }) => ({ span: inReference, words })),
        ),
      ],
      terms: original.terms.map(({ source, targets, sourceSpan }, occurrence) => {
        const words = changes.find((change) => change.occurrence === occurrence)?.words;
        return { source, sourceSpan, targets: words ? [words] : targets };
      }),
    };
  });
  return { testSet: { ...testSet, segments }, output, shortened, answers };
}

/** Gives the percentages of cases in which the output's words are named exactly, and in which deleted ones get a blame. */
export function scoreLocator(all: readonly LocatorCases[]): { named: number; blamed: number; cases: number } {
  let [named, blamed, cases] = [0, 0, 0];
  for (const { testSet, output, shortened, answers } of all) {
    const [whole, without] = outcomesOf(testSet, [output, shortened]);
    for (const { segment, occurrence, span } of answers) {
      const outcome = whole[segment][occurrence];
      if (outcome.kind === "wrong" && String(outcome.span) === String(span)) named++;
      if (without[segment][occurrence].kind === "wrong") blamed++;
      cases++;
    }
  }
  return { named: (100 * named) / cases, blamed: (100 * blamed) / cases, cases };
}
