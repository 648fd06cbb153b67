import type { Occurrence, Segment, TestSet } from "../base/test-set.ts";
import { foldedKey } from "../language/language.ts";
import { type FoundTerm, Glossary, type GlossaryEntry } from "./glossary.ts";
import type { Matcher, Matchers } from "./matcher.ts";
import { hasTargets, mergeRules } from "./rules.ts";
import { accepts, findInSource, SegmentTerms } from "./segment-terms.ts";
import { type SkippedTerm, SkippedTerms } from "./skipped.ts";
import { overlap, stretchOf } from "./stretch.ts";

export interface PlacedOccurrence {
  /** The index of its segment. */
  segment: number;
  occurrence: Occurrence;
}

/** What a glossary did not annotate. It gives the references away. */
export interface UnannotatedTerms {
  /** These were found in the source, but have no stretch of their own in a reference. */
  dropped: PlacedOccurrence[];
  /** These were found in the source, and never looked for in a reference. The list is left out where it would be empty. */
  skipped?: SkippedTerm[];
  /** The source terms that stand in no source segment. */
  neverFound: string[];
}

export interface Annotated {
  testSet: TestSet;
  unannotated: UnannotatedTerms;
}

export interface AnnotateOptions {
  matchers: Matchers;
  /** Sees what a segment's source holds before the references are searched, so that it can enforce a limit. */
  onFound?: (found: readonly Occurrence[], segment: number) => void;
  /** Gives an occurrence further accepted forms, before the references are searched for it. */
  widen?: (found: FoundTerm, segment: number) => FoundTerm;
  /** Tells the segments whose references are known to have all that is found, and are not searched again. */
  isSettled?: (segment: number) => boolean;
}

/**
 * Adds the occurrences of glossaries to a test set. `glossaryOf` gives the entries for the segment at an index.
 * A glossary is indexed once for as long as that is the same array.
 */
export function annotate(
  testSet: TestSet,
  glossaryOf: (segment: number) => readonly GlossaryEntry[],
  options: AnnotateOptions,
): Annotated {
  const glossaries: Glossary["terms"][] = [];
  let current: { entries: readonly GlossaryEntry[]; glossary: Glossary } | undefined;
  const skipped = new SkippedTerms();
  function findIn(segment: Segment, index: number): FoundTerm[] {
    const entries = glossaryOf(index);
    if (entries !== current?.entries) {
      current = { entries, glossary: new Glossary(entries, options.matchers.source) };
      glossaries.push(current.glossary.terms);
    }
    return current.glossary.findIn(segment.source, (entry, outer) => skipped.add(entry, "nested", segment, outer));
  }
  const annotated = addFound(testSet, findIn, skipped, options);
  // A glossary of the whole test set also stands in the segments that are not scored.
  for (const segment of glossaries.length === 1 ? (testSet.unscored ?? []) : []) {
    const skip = (entry: GlossaryEntry): void => skipped.add(entry, "unscored_segment", segment);
    current?.glossary.findIn(segment.source, skip).forEach(skip);
  }
  // Drop the index before listing the terms that were never found, so that the two are not in memory together.
  current = undefined;
  return withUnannotated(annotated, skipped, neverFoundIn(glossaries.flat()));
}

/** Adds what a glossary once found in each segment's source, as far as the references have it now. */
export function annotateAsFound(testSet: TestSet, found: FoundTerm[][], options: AnnotateOptions): Annotated {
  const skipped = new SkippedTerms();
  const annotated = addFound(testSet, (_, index) => found[index], skipped, options);
  return withUnannotated(annotated, skipped, []);
}

function withUnannotated({ testSet, unannotated }: Annotated, terms: SkippedTerms, neverFound: string[]): Annotated {
  const skipped = terms.list();
  return { testSet, unannotated: { ...unannotated, ...(skipped.length > 0 && { skipped }), neverFound } };
}

function addFound(
  testSet: TestSet,
  findIn: (segment: Segment, index: number) => FoundTerm[],
  skipped: SkippedTerms,
  { matchers, onFound, widen, isSettled }: AnnotateOptions,
): Annotated {
  const dropped: PlacedOccurrence[] = [];
  const segments = testSet.segments.map((segment, index) => {
    const inSource = besideAnnotations(findIn(segment, index), segment, matchers, skipped);
    const found = widen ? inSource.map((occurrence) => widen(occurrence, index)) : inSource;
    onFound?.(found, index);
    const kept = isSettled?.(index) ? found : inReferences(found, segment, matchers);
    for (const occurrence of new Set(found).difference(new Set(kept))) dropped.push({ segment: index, occurrence });
    return { ...segment, terms: segment.terms.concat(kept) };
  });
  return { testSet: { ...testSet, segments }, unannotated: { dropped, neverFound: [] } };
}

/** Where the organiser has annotated a stretch of the source, the glossary has no say. */
function besideAnnotations(
  found: FoundTerm[],
  segment: Segment,
  matchers: Matchers,
  skipped: SkippedTerms,
): FoundTerm[] {
  if (found.length === 0 || segment.terms.length === 0) return found;
  const langs = { source: matchers.source.language.code, target: matchers.target.language.code };
  const tokens = matchers.source.tokenize(segment.source);
  const terms = segment.terms.map(({ source }) => foldedKey(source, langs.source));
  const taken = findInSource(segment, terms, matchers.source);
  return found.filter((entry) => {
    const stretch = stretchOf(entry.sourceSpan, tokens);
    if (stretch === undefined) return false;
    const rivals = taken.flatMap((other, place) => (other && overlap(stretch, other) ? place : []));
    if (rivals.length === 0) return true;
    // An entry loses nothing to an annotation of the same term that has all its forms.
    const saysTheSame = (place: number): boolean =>
      terms[place] === foldedKey(entry.source, langs.source) &&
      entry.targets.every((form) => accepts(segment.terms[place], form, langs)) &&
      (entry.forbidden ?? []).every((form) => segment.terms[place].forbidden?.includes(form));
    if (!rivals.some(saysTheSame)) skipped.add(entry, "annotated", segment, segment.terms[rivals[0]].source);
    return false;
  });
}

/**
 * Asks as the scorer does, so that what is kept is found again when the references are scored. Dropping an occurrence
 * can change how the others are matched, so it asks again until all that remain are found. A reference that
 * has a forbidden form shows that the term is meant, so its occurrence stays, and no output gets away with that form.
 * Where there is no reference, all are kept.
 */
function inReferences(found: FoundTerm[], segment: Segment, matchers: Matchers): FoundTerm[] {
  if (found.length === 0 || segment.references.length === 0) return found;
  const terms = new SegmentTerms({ ...segment, terms: [...segment.terms, ...found] }, matchers);
  const kept = found.filter((occurrence, place) => {
    const index = segment.terms.length + place;
    return !hasTargets(occurrence) || terms.inReference(index) !== undefined || terms.isForbiddenInReference(index);
  });
  return kept.length === found.length ? kept : inReferences(kept, segment, matchers);
}

function neverFoundIn(terms: Glossary["terms"]): string[] {
  const missing = new Set(terms.values().map(({ source }) => source));
  for (const { source, isFound } of terms) if (isFound) missing.delete(source);
  return [...missing];
}

/**
 * Merges the occurrences of a list that stand for one and the same word of the source, as "Group" and "group" do where
 * the source has the word once. The merged occurrence accepts the forms of both.
 */
export function withWordsDueOnce(testSet: TestSet, matcher: Matcher): TestSet {
  return { ...testSet, segments: testSet.segments.map((segment) => withTermsDueOnce(segment, matcher)) };
}

/** Does what `withWordsDueOnce` does, for one segment. */
export function withTermsDueOnce(segment: Segment, matcher: Matcher): Segment {
  // Most segments have no two terms that even begin alike, and their source need not be read.
  const listed = segment.terms.filter(({ sourceSpan }) => !sourceSpan);
  const beginnings = new Set(listed.map(({ source }) => source.slice(0, 3).toLowerCase()));
  return beginnings.size === listed.length ? segment : { ...segment, terms: mergeRepeats(segment, matcher) };
}

function mergeRepeats(segment: Segment, matcher: Matcher): Occurrence[] {
  const terms = segment.terms.map(({ source }) => foldedKey(source, matcher.language.code));
  const places = findInSource(segment, terms, matcher).map((stretch) => stretch && `${stretch.from} ${stretch.to}`);
  const placeOfTerm = new Map(terms.flatMap((term, index) => (places[index] ? [[term, places[index]]] : [])));
  const groups = Map.groupBy(segment.terms, (occurrence, index) => {
    const isListed = !occurrence.sourceSpan && !occurrence.referenceSpan;
    return (isListed && (places[index] ?? placeOfTerm.get(terms[index]))) || index;
  });
  return Array.from(groups.values(), (group) => {
    if (group.length === 1) return group[0];
    const targets = [...new Set(group.flatMap((each) => each.targets))];
    const ruledOut = [...new Set(group.flatMap((each) => each.ruledOut ?? []))];
    const annotated = [...new Set(group.flatMap((each) => each.annotated ?? []))];
    const { forbidden, ...first } = group[0];
    return {
      ...first,
      targets,
      ...(ruledOut.length > 0 && { ruledOut }),
      ...mergeRules(group, targets),
      ...(annotated.length > 0 && { annotated }),
    };
  });
}
