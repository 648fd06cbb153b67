export type Side = "source" | "target";

/** `source` and `target` are primary language subtags in lower case, such as `en` and `fr`. */
export interface Langs {
  source: string;
  target: string;
  /** The whole tag, such as `pt-BR` or `zh-Hant`. It is left out where the language has no region or script. */
  sourceTag?: string;
  targetTag?: string;
}

/** A side's language, with its region or script if it has one. */
export function tagOf(langs: Langs, side: Side): string {
  return langs[`${side}Tag`] ?? langs[side];
}

/** A stretch of a text, in UTF-16 offsets, with `end` exclusive. */
export type Span = [start: number, end: number];

/** What a glossary may say of a term beside its accepted forms. */
export interface TermRules {
  /** The forms that must not be used. The list is left out where it would be empty. */
  forbidden?: string[];
  /** The source term and its forms count only with their capitals as listed. */
  caseSensitive?: true;
  /** The term is due as it is: its form is the source term, whose letters no inflection may change. */
  doNotTranslate?: true;
}

/** A value under each name, such as `{ domain: "medical" }`. */
export type Labels = Record<string, string>;

/** Labels put a segment or an occurrence into slices. They are as hidden as the references. */
export interface Labelled {
  /** This is left out where it would be empty. */
  labels?: Labels;
}

/** One place where a term is due. */
export interface Occurrence extends TermRules, Labelled {
  /** The source term. Occurrences belong to one term when these are equal after folding. */
  source: string;
  /** The accepted target forms. There is at least one, unless the term only forbids some. */
  targets: string[];
  /** The form that the organiser marked as preferred. */
  preferred?: string;
  /** Those of `targets` that were annotated for this very occurrence. The others are the glossary's alternatives. */
  annotated?: string[];
  /** The words that would match by inflection or as a compound, but that the organiser has ruled out. */
  ruledOut?: string[];
  /** Where the term stands in the source, if the annotation says. */
  sourceSpan?: Span;
  /** What the annotation tags in the first reference. That text is accepted too, for this occurrence. */
  referenceSpan?: Span;
}

/** What a team may know about a segment. `doc` and `id` together name it, since ids may restart in each document. */
export interface SourceSegment {
  id: string;
  doc: string;
  source: string;
}

/** A segment with no reference, in a test set that has references. Teams receive it and answer it like any other. */
export interface UnscoredSegment extends SourceSegment {
  /** Its index among all the segments, scored or not. */
  position: number;
}

/** A sentence of a segment, as the test set's file gives it. Only an external metric reads it. */
export interface Sentence {
  source: string;
  /** This is its part of the first reference. It is dropped when that reference is corrected. */
  reference?: string;
  /** These are the file's own annotations, which no glossary or variant changes. */
  terms: Occurrence[];
}

export interface Segment extends SourceSegment, Labelled {
  /** Every segment of a test set has the same number of references, which may be none. */
  references: string[];
  terms: Occurrence[];
  /** This is left out unless the file divides the segment into sentences. */
  sentences?: Sentence[];
}

/** A term as it is handed to the teams. */
export interface HandoutTerm extends TermRules {
  source: string;
  /** The list is empty where the term only forbids. */
  targets: string[];
}

/** What a system was given. The hand-out is fixed at import, so it never shows a form learned from a reference. */
export interface Condition {
  name: string;
  /** The terms handed out with each segment, in the order of `allSegments`. */
  handout: HandoutTerm[][];
  /** The terms handed out with the test set as a whole. The list is left out where it would be empty. */
  glossary?: HandoutTerm[];
}

/** The part of a test set that teams receive. Reading an output needs nothing else. */
export interface Source {
  langs: Langs;
  /** The segments that are scored. */
  segments: SourceSegment[];
  /** The segments without a reference, in order. The list is left out where it would be empty. */
  unscored?: UnscoredSegment[];
  /** What divides a document's segments where an output has the document as one string. It is never empty. */
  paragraphDelimiter?: string;
  /** There is at least one condition. */
  conditions: Condition[];
}

export interface TestSet extends Source {
  segments: Segment[];
}

/** The condition of a test set that declares none. It hands out no terms. */
export const DEFAULT_CONDITION = "default";

/** The segments that teams translate, in order: the scored ones and the others. */
export function allSegments<Scored>(source: {
  segments: Scored[];
  unscored?: UnscoredSegment[];
}): (Scored | UnscoredSegment)[] {
  const { segments, unscored = [] } = source;
  if (unscored.length === 0) return segments;
  let passed = 0;
  return Array.from({ length: segments.length + unscored.length }, (_, position) =>
    unscored[passed]?.position === position ? unscored[passed++] : segments[position - passed],
  );
}

export function hasReferences({ segments }: Pick<TestSet, "segments">): boolean {
  return segments.some(({ references }) => references.length > 0);
}

/** Leaves out everything hidden: references, annotations and labels. */
export function sourceOf(testSet: TestSet): Source {
  return { ...testSet, segments: testSet.segments.map(({ id, doc, source }) => ({ id, doc, source })) };
}
