import type { Condition } from "../../base/test-set.ts";
import type { Assignment, WritableFormat } from "../format.ts";
import { glossaryTableOf } from "../handout-table.ts";
import type { Reading } from "../reading.ts";
import { readDocumentStrings } from "./output.ts";
import { delimiterOf, documentsOf, joinParagraphs } from "./paragraphs.ts";
import { readWmt26TestSet } from "./test-set.ts";

const OWN_KEY = /"(?:paragraph_delimiter|document_id)"\s*:/i;
/** The first item stands on a line of its own, or ends as no sentence in brackets would. */
const LIST_OF_STRINGS = /^\[(?:[ \t\r]*\n\s*(?:"|null)|\s*(?:"|null\b)[^\n]*(?:$|["l]\s*,\s*\n\s*"))/;

/** The format of the WMT26 terminology task: an object for a test set, and a list of documents for an output. */
export const wmt26Json: WritableFormat<"wmt26"> = {
  name: "wmt26",
  title: "WMT26 JSON",
  extension: "json",
  mediaType: "application/json; charset=utf-8",
  holdsGlossary: true,
  recognises,
  readEntries: (reading, _role, assignment) => (assignment ? readDocumentStrings(reading, assignment) : []),
  readTestSet: (reading) => ({ testSet: readWmt26TestSet(reading) }),
  writeSource,
};

function recognises(reading: Reading): boolean {
  const text = reading.text.trim();
  if (!text.startsWith("{")) return LIST_OF_STRINGS.test(text);
  const lineEnd = text.indexOf("\n");
  const isJsonLines = lineEnd !== -1 && text.slice(0, lineEnd).trimEnd().endsWith("}");
  return !isJsonLines && /^\{\s*"/.test(text) && OWN_KEY.test(text) && /"documents"\s*:/i.test(text);
}

/** The task's two files for teams in one: `documents` is its text file, and `terms` one mode of its terms file. */
function writeSource(assignment: Assignment, { handout, glossary = [] }: Condition): string {
  const delimiter = delimiterOf(assignment);
  const file = {
    source_lang: assignment.langs.source,
    target_lang: assignment.langs.target,
    paragraph_delimiter: delimiter ?? null,
    terms: glossaryTableOf([...glossary, ...[...new Set(handout)].flat()]),
    documents: documentsOf(assignment).map((paragraphs) => joinParagraphs(paragraphs, delimiter)),
  };
  return `${JSON.stringify(file, null, 2)}\n`;
}
