import { parseResponse } from "hono/client";
import type { Matching } from "../../../../core/scoring/scorer.ts";
import { TOKENIZER_NAMES } from "../../../../core/tokenizers/registry.ts";
import type { ImportReport } from "../../../../worker/api-types.ts";
import { refuseAsInvalid } from "../../api/problem.ts";
import { readChoice } from "../../forms/read-fields.ts";
import type { Form } from "../../forms/read-form.ts";
import type { Desk } from "../desk.ts";

/** How many references and conditions the form has room for: at first, and on request. */
export const ROWS = { few: 3, most: 20 };

export const MATCHINGS: Record<Matching, string> = {
  inflected: "Also inflected, or in a compound",
  exact: "Only as listed",
};

export const TOKENIZERS: Record<string, string> = {
  "": "The usual one for the target language",
  ...Object.fromEntries(TOKENIZER_NAMES.map((name) => [name, name])),
};

export const numbered = (name: string, rows: number): string[] =>
  Array.from({ length: rows }, (_, row) => `${name}-${row + 1}`);

/** `testSet` is there for a new version, which keeps the slug, the languages and the kind. */
export async function sendTestSet(
  { task, calls, param }: Desk,
  form: Form,
  { testSet, dryRun }: { testSet?: { slug: string; langs: string }; dryRun: boolean },
): Promise<{ report: ImportReport; stored: boolean }> {
  const langs = testSet?.langs ?? form.text("langs");
  const slug = testSet?.slug ?? (form.text("slug") || langs);
  if (!testSet && task.testSets.some((other) => other.slug === slug)) {
    refuseAsInvalid(
      `There is a test set “${slug}” already. Give this one another slug, or upload a new version on that one’s page.`,
    );
  }
  const kind = { development: String(form.text("development") !== ""), overall: String(form.text("apart") === "") };
  const fields = {
    ...(testSet ? {} : kind),
    slug,
    langs,
    title: form.text("title"),
    testset: form.file("testset"),
    source: form.file("source"),
    reference: numbered("reference", ROWS.most).flatMap((name) => form.file(name) ?? []),
    terms: form.file("terms"),
    docs: form.file("docs"),
    condition: numbered("condition", ROWS.most).map((name) => form.text(name)),
    // A hand-out belongs to the condition in the same place, so a missing one is sent as a blank.
    handout: numbered("handout", ROWS.most).map((name) => form.file(name) ?? new File([], "")),
    matching: readChoice(form, "matching", MATCHINGS),
    tokenize: TOKENIZER_NAMES.find((name) => name === form.text("tokenizer")),
    encoding: form.text("encoding"),
    dryRun: String(dryRun),
  };
  if (!fields.testset && fields.reference.length === 0)
    refuseAsInvalid("Choose a reference, or a whole test set in one file.");
  const response = await calls.testsets.$post({ param, form: fields });
  return { report: await parseResponse(response), stored: response.status === 201 };
}
