/**
 * The figures of the WMT26 terminology task. A test set whose occurrences have annotated forms, as WMT26's do, gets all
 * of them, even one that repeats another metric there, because a mean over test sets needs a score from each.
 */
import type { Outcome } from "../terms/outcome.ts";
import { NO_ANNOTATED_FORMS, NO_DOCUMENTS, NO_LONGER_DOCUMENTS, NO_REPEATED_TERMS } from "./absence.ts";
import { chrfpp } from "./chrf.ts";
import type { Metric, OutcomeUnits, Setup } from "./metric.ts";
import { documentCount, isDue, type Outline, type Spelling } from "./outline.ts";
import { inDocuments, type Selection, termsOf } from "./selection.ts";
import { ACCURACY_UNITS } from "./term-accuracy.ts";
import { documentSettings, TERM_METRIC } from "./term-metric.ts";

function hasAnnotatedForms({ segments }: Outline): boolean {
  return segments.some(({ terms }) => terms.some(({ annotated }) => annotated));
}

// chrF++ over whole documents

/** A document's references are indexed whole, which takes up to 150 bytes for each character. */
const MOST_DOCUMENT_CHARACTERS = 200_000;

function whyNotJoined({ outline }: Setup): string | undefined {
  const { segments, longestDocument } = outline;
  const documents = documentCount(outline);
  if (!hasAnnotatedForms(outline)) {
    if (documents === 1) return NO_DOCUMENTS;
    if (documents === segments.length) return NO_LONGER_DOCUMENTS;
  }
  if (segments.filter(({ doc }, index) => doc !== segments[index - 1]?.doc).length > documents) {
    return "The segments of a document do not stand together.";
  }
  if (longestDocument <= MOST_DOCUMENT_CHARACTERS) return undefined;
  return `A document’s references have more than ${MOST_DOCUMENT_CHARACTERS.toLocaleString("en")} characters.`;
}

export const chrfppDoc: Metric = {
  ...chrfpp,
  id: "chrfpp_doc",
  name: "chrF++ by document",
  summary: "chrF++ with each document read as one text, so that words may move between its segments.",
  whyAbsent: whyNotJoined,
  settings: (setup) => ({ ...chrfpp.settings(setup), ndocs: documentCount(setup.outline) }),
  units: { unit: "document", joins: chrfpp },
};

// Accuracy by how a term matched

type Counts = (match: Extract<Outcome, { kind: "matched" }>, occurrence: Spelling) => boolean;

/** Where an occurrence has no annotated form, as when a glossary added it, any accepted form counts. */
const isAnnotated: Counts = ({ rendering }, { annotated }) => annotated?.includes(rendering) ?? true;
const isAsListed: Counts = ({ tier }) => tier === "exact";

const MISS: Outcome = { kind: "unknown" };

/** Gives the rows that `units` has once every match that does not count is taken for a miss. */
function onlyWhere(counts: Counts, { unit, derive }: OutcomeUnits): OutcomeUnits {
  function narrowed({ outline, segments, outcomes }: Selection): Selection {
    // Only the chosen segments are filled in, or each of many slices would go through the whole test set.
    const counted: Outcome[][] = Array(outcomes.length);
    for (const segment of segments) {
      counted[segment] = outcomes[segment].map((outcome, index) =>
        outcome.kind === "matched" && counts(outcome, outline.segments[segment].terms[index]) ? outcome : MISS,
      );
    }
    return { outline, segments, outcomes: counted };
  }
  return { unit, derive: (selection) => derive(narrowed(selection)) };
}

const BY_FORM = {
  ...TERM_METRIC,
  canRank: true,
  version: 1,
  whyAbsent: ({ outline }: Setup): string | undefined => (hasAnnotatedForms(outline) ? undefined : NO_ANNOTATED_FORMS),
};

const listedAccuracy: Metric = {
  ...BY_FORM,
  id: "term_accuracy_listed",
  name: "Term accuracy (as listed)",
  summary: "The share of term occurrences that get an accepted form just as it is listed, with no further inflection.",
  units: onlyWhere(isAsListed, ACCURACY_UNITS),
};

const annotatedAccuracy: Metric = {
  ...BY_FORM,
  id: "term_accuracy_annotated",
  name: "Term accuracy (annotated)",
  summary: "The share of term occurrences that get the form annotated for them, in any inflection, and no synonym.",
  units: onlyWhere(isAnnotated, ACCURACY_UNITS),
};

const annotatedListedAccuracy: Metric = {
  ...BY_FORM,
  id: "term_accuracy_annotated_listed",
  name: "Term accuracy (annotated, as listed)",
  summary: "The share of term occurrences that get the form annotated for them, just as it is listed.",
  units: onlyWhere((match, each) => isAnnotated(match, each) && isAsListed(match, each), ACCURACY_UNITS),
};

// Accuracy that counts a term once per document

const ONCE_PER_DOCUMENT: OutcomeUnits = {
  unit: "term in document",
  *derive(selection) {
    for (const term of termsOf(selection)) {
      for (const { outcomes } of inDocuments(term, selection)) {
        yield [Number(outcomes.some(({ kind }) => kind === "matched")), 1];
      }
    }
  },
};

function repeatsInDocument({ segments }: Outline): boolean {
  return Map.groupBy(segments, ({ doc }) => doc)
    .values()
    .map((document) => document.flatMap(({ terms }) => terms.filter(isDue).map(({ term }) => term)))
    .some((terms) => new Set(terms).size < terms.length);
}

const documentAccuracy: Metric = {
  ...BY_FORM,
  id: "term_accuracy_doc",
  name: "Term accuracy by document",
  summary: "Of the terms due in each document, the share that get an accepted form there at least once.",
  whyAbsent(setup) {
    if (hasAnnotatedForms(setup.outline)) return undefined;
    if (documentCount(setup.outline) === 1) return NO_DOCUMENTS;
    return TERM_METRIC.whyAbsent(setup) ?? (repeatsInDocument(setup.outline) ? undefined : NO_REPEATED_TERMS);
  },
  settings: documentSettings,
  units: ONCE_PER_DOCUMENT,
};

const annotatedDocumentAccuracy: Metric = {
  ...BY_FORM,
  id: "term_accuracy_annotated_doc",
  name: "Term accuracy (annotated) by document",
  summary: "Of the terms due in each document, the share that get their annotated form there at least once.",
  settings: documentSettings,
  units: onlyWhere(isAnnotated, ONCE_PER_DOCUMENT),
};

export const WMT26_ACCURACIES: readonly Metric[] = [
  documentAccuracy,
  listedAccuracy,
  annotatedAccuracy,
  annotatedListedAccuracy,
  annotatedDocumentAccuracy,
];
