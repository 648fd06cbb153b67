import * as z from "zod";
import { SAME } from "../../base/repeated-handouts.ts";
import type { Occurrence } from "../../base/test-set.ts";
import { filledField, listOf, nameField, optional, textField } from "../containers/json-fields.ts";

const TERM = 'an object with "source" and "targets"';
const span = z.tuple([z.int("a whole number"), z.int("a whole number")], "[start, end]");
const occurrence = z
  .object(
    {
      source: filledField,
      targets: listOf(filledField, "a list of one or more forms", 1),
      preferred: optional(filledField),
      sourceSpan: optional(span),
      referenceSpan: optional(span),
    },
    TERM,
  )
  .transform(withoutGaps);
const entries = z.array(z.unknown(), "a list of terms");
const condition = z.object(
  { name: nameField, terms: z.union([entries, z.literal(SAME)], "a list of terms"), glossary: optional(entries) },
  'an object with "name" and "terms"',
);

/** The keys of a line of a test set. */
export const FIELDS = {
  id: optional(nameField),
  doc: optional(nameField),
  source: optional(textField),
  references: listOf(textField, "a list of one or more strings", 1),
  scored: optional(z.boolean("true or false")),
  terms: optional(listOf(occurrence, "a list of terms")),
  conditions: optional(listOf(condition, "a list of conditions")),
  delimiter: optional(z.string("a string").min(1, "a string that is not empty")),
};

function withoutGaps({ source, targets, preferred, sourceSpan, referenceSpan }: Occurrence): Occurrence {
  return {
    source,
    targets,
    ...(preferred && { preferred }),
    ...(sourceSpan && { sourceSpan }),
    ...(referenceSpan && { referenceSpan }),
  };
}
