/** Describes a test set that has been read, so that its organiser can see whether the import did what was meant. */
import type { Warning } from "../base/refusal.ts";
import type { Steps } from "../base/steps.ts";
import type { Langs, Side, TestSet } from "../base/test-set.ts";
import { formatLangs } from "../language/codes.ts";
import { foldedKey } from "../language/language.ts";
import { type Coverage, coverageOf } from "../language/morphology.ts";
import type { PlacedOccurrence, UnannotatedTerms } from "../terms/annotate.ts";
import type { Matchers } from "../terms/matcher.ts";
import { hasTargets } from "../terms/rules.ts";
import { SegmentTerms } from "../terms/segment-terms.ts";
import type { SkippedTerm, SkipReason } from "../terms/skipped.ts";
import type { TestSetRead } from "./test-set.ts";

const MOST_LISTED = 200;
const MOST_EXAMPLES = 5;
const MOST_TARGETS = 10;
/** This many items are about a millisecond's work. */
const ITEMS_PER_STEP = 200;

/** The beginning of a list, and the length of all of it. */
interface Listing<Item> {
  total: number;
  items: Item[];
}

/** A term that references lack, with the first few of its accepted forms and of the segments that lack it. */
export interface LackingTerm {
  source: string;
  targets: string[];
  occurrences: number;
  segments: { doc: string; id: string }[];
}

/** The most frequent terms come first. `total` counts terms, not occurrences. */
export interface LackingTerms extends Listing<LackingTerm> {
  occurrences: number;
}

/** A term that a glossary finds in the source, with one reason why it is not scored there. */
export interface NotScoredTerm extends Omit<SkippedTerm, "reason"> {
  reason: SkipReason | "not_in_references";
}

/** Says how each language's inflected forms are found. */
export interface WordForms {
  wordForms: Record<Side, Coverage["method"]>;
  /** This is false where the method is `none`. The API has had it since before there were other methods. */
  hasStemmer: Record<Side, boolean>;
}

export function wordFormsOf(langs: Langs): WordForms {
  const [source, target] = [langs.source, langs.target].map((code) => coverageOf(code).method);
  return { wordForms: { source, target }, hasStemmer: { source: source !== "none", target: target !== "none" } };
}

/** All of an import report but its scores. It gives the references away, so it is for the organiser alone. */
interface TestSetDescription extends WordForms {
  langs: string;
  format: string;
  conditions: string[];
  segments: number;
  documents: number;
  references: number;
  terms: number;
  occurrences: number;
  /** A glossary found these in the source. They are not scored, because the references lack them. */
  droppedTerms: LackingTerms;
  /** A glossary found these in the source too, but they are not scored for another reason. */
  skippedTerms: Listing<SkippedTerm> & { occurrences: number };
  /** These are scored although the references lack them. The organiser annotated them, or ruled out their words there. */
  unattestedTerms: LackingTerms;
  /** The glossary's source terms that stand in no segment. */
  neverFound: Listing<string>;
  warnings: Warning[];
}

export function* describeTestSet(
  { testSet, format, warnings, findings }: TestSetRead,
  matchers: Matchers,
): Steps<TestSetDescription> {
  const { langs, segments, conditions } = testSet;
  const terms = new Set<string>();
  const unattested: PlacedOccurrence[] = [];
  for (const [index, segment] of segments.entries()) {
    if (segment.terms.length === 0) continue;
    const found = new SegmentTerms(segment, matchers);
    for (const [place, occurrence] of segment.terms.entries()) {
      terms.add(found.dues[place].term);
      if (segment.references.length > 0 && hasTargets(occurrence) && !found.inReference(place))
        unattested.push({ segment: index, occurrence });
    }
    yield;
  }
  const skipped = skippedIn(findings);
  return {
    langs: formatLangs(langs),
    format,
    conditions: conditions.map(({ name }) => name),
    segments: segments.length,
    documents: new Set(segments.map(({ doc }) => doc)).size,
    references: segments[0].references.length,
    terms: terms.size,
    occurrences: segments.reduce((sum, segment) => sum + segment.terms.length, 0),
    ...wordFormsOf(langs),
    droppedTerms: yield* groupByTerm(findings.dropped, testSet),
    skippedTerms: { ...listingOf(skipped), occurrences: skipped.reduce((sum, term) => sum + term.occurrences, 0) },
    unattestedTerms: yield* groupByTerm(unattested, testSet),
    neverFound: listingOf(findings.neverFound),
    warnings,
  };
}

function skippedIn({ skipped = [] }: UnannotatedTerms): SkippedTerm[] {
  return skipped.toSorted((a, b) => b.occurrences - a.occurrences);
}

/** Gives all of the report's dropped and skipped terms, however many there are. */
export function* notScoredTerms({ testSet, findings }: TestSetRead): Steps<NotScoredTerm[]> {
  const { items } = yield* groupByTerm(findings.dropped, testSet, Infinity);
  const dropped = items.map((term): NotScoredTerm => ({ ...term, reason: "not_in_references", hiddenBy: [] }));
  return [...dropped, ...skippedIn(findings)];
}

function* groupByTerm(
  lacking: PlacedOccurrence[],
  { langs, segments }: TestSet,
  most = MOST_LISTED,
): Steps<LackingTerms> {
  const groups = new Map<string, PlacedOccurrence[]>();
  for (const [index, placed] of lacking.entries()) {
    const key = foldedKey(placed.occurrence.source, langs.source);
    const group = groups.get(key);
    if (group) group.push(placed);
    else groups.set(key, [placed]);
    if (index % ITEMS_PER_STEP === 0) yield;
  }
  const items = [...groups.values()].sort((a, b) => b.length - a.length).slice(0, most);
  const describe = (group: PlacedOccurrence[]): LackingTerm => ({
    source: group[0].occurrence.source,
    targets: [...new Set(group.flatMap(({ occurrence }) => occurrence.targets))].slice(0, MOST_TARGETS),
    occurrences: group.length,
    segments: [...new Set(group.map(({ segment }) => segments[segment]))]
      .slice(0, MOST_EXAMPLES)
      .map(({ doc, id }) => ({ doc, id })),
  });
  return { total: groups.size, occurrences: lacking.length, items: items.map(describe) };
}

export function listingOf<Item>(items: Item[]): Listing<Item> {
  return { total: items.length, items: items.slice(0, MOST_LISTED) };
}
