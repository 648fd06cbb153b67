/** The reasons for a metric's absence that hold for most test sets. */

export const NO_FORBIDDEN_FORMS = "The test set has no forbidden forms.";
export const NO_ANNOTATED_FORMS = "The test set does not say which form each occurrence was annotated with.";
export const NO_DOCUMENTS = "The test set is not divided into documents.";
export const NO_LONGER_DOCUMENTS = "Each document is one segment, so the score would equal chrF++.";
export const NO_REPEATED_TERMS = "No term is due twice in a document, so the score would equal term accuracy.";

const USUAL = [NO_FORBIDDEN_FORMS, NO_ANNOTATED_FORMS, NO_DOCUMENTS, NO_LONGER_DOCUMENTS, NO_REPEATED_TERMS];

/** Pages and the terminal give the usual reasons only to someone who asks for the metric. */
export function worthTelling(absent: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(absent).filter(([, reason]) => !USUAL.includes(reason)));
}
