import * as z from "zod";
import type { Condition, Occurrence, TestSet } from "../../base/test-set.ts";
import { readJson } from "../containers/json.ts";
import { filledField, listOf, nameField, optional, textField } from "../containers/json-fields.ts";
import { fieldsOf, parseField } from "../containers/json-lines.ts";
import type { Row } from "../format.ts";
import type { Reading } from "../reading.ts";
import { checkLanguage } from "../segments/declared-language.ts";
import { collectRows, formsOf, testSetOf } from "../segments/rows.ts";
import { refuseAsTooLong } from "../terms/glossary.ts";
import { readEntries } from "../terms/json-entries.ts";

const forms = listOf(textField, "a list of forms");
const term = z
  .object(
    {
      source: filledField,
      target: textField,
      glossary_targets: optional(forms),
      target_inflected: optional(textField),
    },
    'an object with "source" and "target"',
  )
  .transform(
    ({ source, target, glossary_targets = [], target_inflected = "" }): Occurrence => ({
      source,
      targets: distinct([target, ...glossary_targets, target_inflected]),
    }),
  )
  .refine(({ targets }) => targets.length > 0, 'a "target" that is not blank');
const segment = z.object({ terms: optional(listOf(term, "a list of terms")) }, 'an object with "terms"');
const paragraph = z.object(
  { source: textField, reference: optional(textField), segments: optional(listOf(segment, "a list of segments")) },
  'an object with "source" and "reference"',
);
const document = z.object(
  { document_id: nameField, paragraphs: listOf(paragraph, "a list of one or more paragraphs", 1) },
  'an object with "document_id" and "paragraphs", as in the file that has the references',
);
const entries = z.array(z.unknown(), "a list of entries");
const glossaries = z.object(
  { proper: optional(entries), random: optional(entries) },
  'an object with "proper" and "random"',
);

export function readWmt26TestSet(reading: Reading): TestSet {
  const file = readJson(reading);
  if (typeof file !== "object" || file === null || Array.isArray(file)) {
    const message = 'The file is a list of texts, with no references. Give the file that has "documents".';
    return reading.refuse("missing_reference", message);
  }
  const fields = fieldsOf(file);
  const field = <Value>(key: string, shape: z.ZodType<Value>): Value | undefined =>
    parseField(reading, { fields }, key, shape);
  checkLanguage(reading, "source", field("source_lang", optional(textField)));
  checkLanguage(reading, "reference", field("target_lang", optional(textField)));
  const paragraphDelimiter = field("paragraph_delimiter", optional(textField));
  const isTrack2 = fields.get("track") === 2 || fields.get("track") === "2";
  const declared = isTrack2
    ? sampleConditions(reading)
    : glossaryConditions(reading, field("glossary", optional(glossaries)));
  const documents = field("documents", listOf(document, "a list of documents")) ?? [];
  const testSet = testSetOf(reading, collectRows(reading, documents.values().flatMap(rowsOf)));
  const conditions = declared?.map((each) => ({ ...each, handout: testSet.segments.map(() => []) }));
  return { ...testSet, ...(conditions && { conditions }), ...(paragraphDelimiter && { paragraphDelimiter }) };
}

function rowsOf({ document_id: doc, paragraphs }: z.infer<typeof document>): Row[] {
  return paragraphs.map(({ source, reference, segments = [] }, index) => ({
    id: String(index + 1),
    doc,
    source,
    references: reference === undefined ? [] : [reference],
    terms: segments.flatMap(({ terms = [] }) => terms),
  }));
}

type Declared = Omit<Condition, "handout">[];

function glossaryConditions(reading: Reading, given: z.infer<typeof glossaries> | undefined): Declared | undefined {
  if (!given) return undefined;
  const withTerms = (["proper", "random"] as const).flatMap((name) => {
    if (!given[name]) return [];
    if (given[name].length > reading.limits.glossaryEntries) refuseAsTooLong(reading);
    const glossary = readEntries(reading, given[name]).map(({ source, targets }) => ({
      source,
      targets: distinct(targets),
    }));
    reading.tally("termForms", formsOf(glossary));
    return { name, ...(glossary.length > 0 && { glossary }) };
  });
  return [...withTerms, { name: "noterm" }];
}

/** In track 2, teams got sample translations, and the file's glossary is the secret behind its annotations. */
function sampleConditions(reading: Reading): Declared {
  const message =
    'This is track 2, so no glossary is handed out. Nor are the sample translations: give those to the teams yourself, for the condition "sample".';
  reading.warn("samples_not_handed_out", message);
  return [{ name: "sample" }, { name: "noterm" }];
}

function distinct(texts: string[]): string[] {
  return [...new Set(texts)].filter((text) => text.trim());
}
