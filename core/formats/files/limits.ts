const MEGABYTE = 1024 * 1024;

export const LIMITS = {
  fileBytes: 10 * MEGABYTE,
  zipBytes: 50 * MEGABYTE,
  zipFiles: 200,
  segments: 30_000,
  /** Of a source or a reference, once folded. A segment may be a whole document. */
  segmentCharacters: 100_000,
  /** Of one segment's translation. A system that repeats itself can write far more than its source. */
  translationCharacters: 300_000,
  glossaryEntries: 100_000,
  // The rest keep what a small file can unfold into within a Worker's memory.
  /** Of a test set's source and references together, once unpacked. */
  textBytes: 20 * MEGABYTE,
  /** Of all the files of one import, as they are sent. */
  importBytes: 30 * MEGABYTE,
  referenceFiles: 20,
  /** Of a segment id, a document id or a condition's name. */
  nameCharacters: 200,
  /** Of a line of JSONL, or of a table, or of an SGML or XML segment with its markup. */
  recordCharacters: 2_000_000,
  /** The target forms of all annotations and hand-outs in a file. */
  termForms: 300_000,
  termTags: 100_000,
  /** Of a glossary's source term, or of a target with its alternatives. */
  termCharacters: 2000,
  tableCells: 1_500_000,
  conditions: 20,
  /** Of a file that is one JSON value, and so is parsed whole. */
  jsonValues: 1_000_000,
};

export type Limits = typeof LIMITS;

/** For scoring offline, on the user's own machine. */
export const NO_LIMITS: Limits = {
  fileBytes: Infinity,
  zipBytes: Infinity,
  zipFiles: Infinity,
  segments: Infinity,
  segmentCharacters: Infinity,
  translationCharacters: Infinity,
  glossaryEntries: Infinity,
  textBytes: Infinity,
  importBytes: Infinity,
  referenceFiles: Infinity,
  nameCharacters: Infinity,
  recordCharacters: Infinity,
  termForms: Infinity,
  termTags: Infinity,
  termCharacters: Infinity,
  tableCells: Infinity,
  conditions: Infinity,
  jsonValues: Infinity,
};
