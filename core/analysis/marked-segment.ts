/** Marks where the terms of a segment stand in its source, references and outputs, and cuts excerpts around them. */
import { pace, type Steps } from "../base/steps.ts";
import type { Span } from "../base/test-set.ts";
import type { Token } from "../language/language.ts";
import type { SegmentValue } from "../metrics/external.ts";
import { type OutcomeName, outcomeNameOf } from "../scoring/outcome-names.ts";
import { matchersFor } from "../terms/matcher.ts";
import { findInSource, SegmentTerms } from "../terms/segment-terms.ts";
import { type Stretch, spanOf } from "../terms/stretch.ts";
import { CHARACTERS_PER_STEP, type Corpus, type JudgedOutput } from "./corpus.ts";

/** A mark tells where an occurrence stands in a text, if it does. In an output it also has the outcome. */
export interface Mark {
  span: Span | null;
  outcome?: OutcomeName;
}

export interface MarkedText {
  text: string;
  /** There is one mark for each of the segment's occurrences. */
  marks: Mark[];
  /** An output has the segment's value of each external metric that has scored it, by id. */
  values?: Record<string, SegmentValue>;
}

export interface MarkedSegment {
  /** This counts the scored segments, from 1. */
  number: number;
  id: string;
  doc: string;
  occurrences: { term: string; source: string; targets: string[] }[];
  source: MarkedText;
  references: MarkedText[];
  outputs: MarkedText[];
}

function marksAt(stretches: readonly (Stretch | undefined)[], tokens: readonly Token[]): Mark[] {
  return stretches.map((stretch) => ({ span: stretch ? spanOf(stretch, tokens) : null }));
}

export function markOutput({ lines, outcomes, values }: JudgedOutput, segment: number): MarkedText {
  return {
    text: lines[segment],
    marks: (outcomes.at(segment) ?? []).map((outcome) => ({
      span: "span" in outcome ? outcome.span : null,
      outcome: outcomeNameOf(outcome),
    })),
    ...(values?.size && { values: Object.fromEntries(Array.from(values, ([id, own]) => [id, own[segment]])) }),
  };
}

/** Marks the outputs alone, from their stored outcomes. The other texts get no spans, which spares searching them. */
export function markOutputs(
  { testSet, bySegment }: Corpus,
  index: number,
  outputs: readonly JudgedOutput[],
): MarkedSegment {
  const { id, doc, source, references, terms } = testSet.segments[index];
  const unmarked = (text: string): MarkedText => ({ text, marks: terms.map(() => ({ span: null })) });
  return {
    number: index + 1,
    id,
    doc,
    occurrences: terms.map(({ source, targets }, at) => ({ term: bySegment[index][at].id, source, targets })),
    source: unmarked(source),
    references: references.map(unmarked),
    outputs: outputs.map((output) => markOutput(output, index)),
  };
}

/** The source and the references have no stored outcomes, and so are searched. */
export function* markSegments(
  corpus: Corpus,
  segments: readonly number[],
  outputs: readonly JudgedOutput[],
): Steps<MarkedSegment[]> {
  const { testSet, settings, languages, bySegment } = corpus;
  const matchers = matchersFor(languages, settings.matching);
  const marked: MarkedSegment[] = [];
  const isStepDone = pace(CHARACTERS_PER_STEP);
  for (const index of segments) {
    const segment = testSet.segments[index];
    const ids = bySegment[index].map(({ id }) => id);
    const inSource = findInSource(segment, ids, matchers.source);
    if (isStepDone(segment.source.length)) yield;
    const { references } = new SegmentTerms(segment, matchers);
    marked.push({
      ...markOutputs(corpus, index, outputs),
      source: { text: segment.source, marks: marksAt(inSource, matchers.source.tokenize(segment.source)) },
      references: references.map(({ text, tokens, matches }) => ({ text, marks: marksAt(matches, tokens) })),
    });
    if (isStepDone(segment.source.length)) yield;
  }
  return marked;
}

/** An excerpt keeps this many characters on each side of the occurrence. */
const CONTEXT = 160;

// A cut stops at the paragraph's end, else moves to a space if one is near, and never leaves half a surrogate pair.

function contextBefore(text: string): string {
  const line = text.slice(text.lastIndexOf("\n") + 1);
  return line.length > CONTEXT ? `…${line.slice(-CONTEXT).replace(/^\S{0,20}\s|^\p{Cs}/u, "")}` : line;
}

function contextAfter(text: string): string {
  const [line] = text.split("\n", 1);
  return line.length > CONTEXT ? `${line.slice(0, CONTEXT).replace(/\s\S{0,20}$|\p{Cs}$/u, "")}…` : line;
}

/** `position` says where to look, as a share of the text, if the occurrence is not in it. */
function excerptOf({ text, marks }: MarkedText, occurrence: number, position: number): MarkedText {
  const mark = marks[occurrence];
  if (text.length <= 3 * CONTEXT) return { text, marks: [mark] };
  const guess = Math.round(position * text.length);
  const [start, end] = mark.span ?? [guess, guess];
  // Where the place is a guess, the paragraphs around it are kept too.
  const flowing = mark.span ? text : text.replaceAll("\n", " ");
  const [before, after] = [contextBefore(flowing.slice(0, start)), contextAfter(flowing.slice(end))];
  return {
    text: before + text.slice(start, end) + after,
    marks: [{ ...mark, span: mark.span && [before.length, before.length + end - start] }],
  };
}

/** Narrows a segment to one occurrence, and cuts long texts down to the words around it. */
export function excerpt(segment: MarkedSegment, occurrence: number): MarkedSegment {
  const { source, references, outputs, occurrences } = segment;
  const position = (source.marks[occurrence].span?.[0] ?? 0) / (source.text.length || 1);
  const cut = (text: MarkedText): MarkedText => excerptOf(text, occurrence, position);
  return {
    ...segment,
    occurrences: [occurrences[occurrence]],
    source: cut(source),
    references: references.map(cut),
    outputs: outputs.map((output) => ({ ...output, ...cut(output) })),
  };
}

/** An opening keeps this many characters of each text, which is all of a sentence or a paragraph. */
const OPENING = 1000;

/** Cuts long texts down to their start, and keeps the occurrences that stand in what is left of the source. */
export function opening(segment: MarkedSegment): MarkedSegment {
  const { source, references, outputs, occurrences } = segment;
  const isInside = ({ span }: Mark): boolean => span !== null && span[1] <= OPENING;
  const isKept = (_: unknown, index: number): boolean => source.text.length <= OPENING || isInside(source.marks[index]);
  const cut = ({ text, marks }: MarkedText): MarkedText => ({
    text: text.length > OPENING ? `${text.slice(0, OPENING).replace(/\p{Cs}$/u, "")}…` : text,
    marks: marks.filter(isKept).map((mark) => (isInside(mark) ? mark : { ...mark, span: null })),
  });
  return {
    ...segment,
    occurrences: occurrences.filter(isKept),
    source: cut(source),
    references: references.map(cut),
    outputs: outputs.map(cut),
  };
}
