const MEGABYTE = 1024 * 1024;

export const LIMITS = {
  fileBytes: 10 * MEGABYTE,
  zipBytes: 50 * MEGABYTE,
  zipFiles: 200,
  /** This limits the files that one condition of a test set hands out. */
  handoutFiles: 20,
  segments: 30_000,
  /** This limits a source or a reference after Unicode folding. A segment may be a whole document. */
  segmentCharacters: 100_000,
  /** This limits one segment's translation. A system that repeats itself can write far more than its source. */
  translationCharacters: 300_000,
  /** Whether an output that is many times as long as its source is refused. If not, it gets a warning. */
  refusesLongOutputs: true,
  glossaryEntries: 100_000,
  // The limits below keep an import within a Worker's memory, since a small file can grow a lot when it is parsed.
  /** This limits a test set's source and references together, once they are unpacked. */
  textBytes: 20 * MEGABYTE,
  /** This limits all the files of one import together, as they are sent. */
  importBytes: 30 * MEGABYTE,
  referenceFiles: 20,
  /** This limits a segment id, a document id or a condition's name. */
  nameCharacters: 200,
  /** This limits a line of JSONL, a row of a table, or an SGML or XML segment with its markup. */
  recordCharacters: 2_000_000,
  /** This counts the target forms of all annotations and hand-outs in a file. */
  termForms: 300_000,
  termTags: 100_000,
  /** This limits a glossary's source term, or a target with its alternatives. */
  termCharacters: 2000,
  tableCells: 1_500_000,
  conditions: 20,
  /** This counts the names of a test set's labels, those of segments and of occurrences together. */
  labels: 10,
  /** This limits the different values under one name. */
  labelValues: 20,
  labelCharacters: 60,
  /** This limits a file that is one JSON value, which has to be parsed whole. */
  jsonValues: 1_000_000,
};

export type Limits = typeof LIMITS;

/** Offline scoring has no limits, since it runs on the user's own machine. */
export const NO_LIMITS: Limits = {
  fileBytes: Infinity,
  zipBytes: Infinity,
  zipFiles: Infinity,
  handoutFiles: Infinity,
  segments: Infinity,
  segmentCharacters: Infinity,
  translationCharacters: Infinity,
  refusesLongOutputs: false,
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
  labels: Infinity,
  labelValues: Infinity,
  labelCharacters: Infinity,
  jsonValues: Infinity,
};

/** A backup's files travel in bundles of at most this size, which a Worker holds whole. A larger file is streamed alone. */
export const BUNDLE = { files: 100, bytes: 4 * MEGABYTE };
