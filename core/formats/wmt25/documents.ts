import { annotate } from "../../terms/annotate.ts";
import type { Matching } from "../../terms/form-index.ts";
import type { HandoutTerm } from "../../test-set.ts";
import type { Draft, Row } from "../format.ts";
import type { Reading } from "../reading.ts";
import { testSetOf } from "../segments/rows.ts";
import { termCounter } from "../terms/term-checks.ts";

/** Track 2: each row is a document, and its terms are a glossary that has yet to be looked for in it. */
export function annotateDocuments(reading: Reading, rows: Row[], matching: Matching): Draft {
  const documents = rows.map((row, index) => ({ ...row, doc: String(index + 1), terms: [] }));
  const glossaries = sharingRepeats(rows.map(({ terms }) => terms));
  const testSet = testSetOf(reading, documents);
  return annotate(testSet, (index) => glossaries[index], { matching, onFound: termCounter(reading, testSet) });
}

/** The documents of a year have one glossary. As one array, it is indexed only once. */
function sharingRepeats(glossaries: HandoutTerm[][]): HandoutTerm[][] {
  let last: { json: string; glossary: HandoutTerm[] } | undefined;
  return glossaries.map((glossary) => {
    const json = JSON.stringify(glossary);
    if (json !== last?.json) last = { json, glossary };
    return last.glossary;
  });
}
