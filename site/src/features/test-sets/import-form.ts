/** Passes the form that imports a test set, or a new version of one, on to the API. */
import { type InferRequestType, parseResponse } from "hono/client";
import { TOKENIZER_NAMES } from "../../../../core/language/tokenizers.ts";
import type { Matching } from "../../../../core/terms/form-index.ts";
import type { Droppable, ImportReport, ImportResult } from "../../../../worker/api-types.ts";
import { refuseAsInvalid } from "../../client/problem.ts";
import { withPresent } from "../../ui/forms/edits.ts";
import { type Form, isChoice, readChoice } from "../../ui/forms/form.ts";
import type { OrganiserContext } from "../../ui/organiser/context.ts";

/** How many references and conditions the form has room for: at first, and on request. */
export const ROWS = { few: 3, most: 20 };

export const MATCHINGS: Record<Matching, string> = {
  inflected: "Also inflected, or in a compound",
  exact: "Only as listed",
};

export const TOKENIZERS: Record<string, string> = Object.fromEntries(TOKENIZER_NAMES.map((name) => [name, name]));

/** What a new version can leave out of the present one. */
export const PARTS: Record<Droppable, { label: string; hint: string }> = {
  variants: { label: "The accepted variants", hint: "The forms that you learned from the submissions." },
  "ruled-out": { label: "The ruled-out words", hint: "The false matches that you ruled out count again." },
  terms: { label: "The glossary or term list", hint: "The file that was sent as the terms." },
  banks: { label: "The term banks", hint: "The occurrences that they gave it." },
  annotations: { label: "The test set’s own annotations", hint: "Those that came inside its files, such as tags." },
  labels: { label: "The labels", hint: "Those of segments and occurrences, such as domains." },
  references: { label: "The other references", hint: "Only those that you choose above stay." },
};

export const numbered = (name: string, rows: number): string[] =>
  Array.from({ length: rows }, (_, row) => `${name}-${row + 1}`);

type Fields = InferRequestType<OrganiserContext["calls"]["testsets"]["$post"]>["form"];

/** A file's place in its list has a meaning, so a missing one is sent as a blank. */
const filesOf = (form: Form, name: string): File[] =>
  numbered(name, ROWS.most).map((field) => form.file(field) ?? new File([], ""));

function firstFields({ task }: OrganiserContext, form: Form): Fields {
  const slug = form.text("slug") || form.text("langs");
  if (task.testSets.some((other) => other.slug === slug)) {
    refuseAsInvalid(
      `There is a test set “${slug}” already. Give this one another slug, or upload a new version on that one’s page.`,
    );
  }
  if (!form.file("testset") && !form.file("source") && !numbered("reference", ROWS.most).some(form.file)) {
    refuseAsInvalid("Choose a reference, or a source with its terms, or a whole test set in one file.");
  }
  return {
    slug,
    langs: form.text("langs"),
    title: form.text("title"),
    track: form.text("track"),
    development: String(form.text("development") !== ""),
    overall: String(form.text("apart") === ""),
    source: form.file("source"),
    condition: numbered("condition", ROWS.most).map((name) => form.text(name)),
    handout: filesOf(form, "handout"),
  };
}

function nextFields(present: ImportReport, form: Form, dryRun: boolean): Fields {
  return {
    slug: present.slug,
    drop: Object.keys(PARTS).flatMap((part) => (isChoice(PARTS, part) && form.text(`drop-${part}`) ? part : [])),
    allowLoss: String(form.text("allowLoss") !== ""),
    // A preview starts from the newest version. Saving must start from the same version as its preview did.
    basedOn: dryRun ? undefined : form.text("basedOn"),
  };
}

/** For a new version, `present` is the report of the newest one, whose settings stay unless the user changed them. */
export async function sendTestSet(
  context: OrganiserContext,
  sent: Form,
  { present, dryRun }: { present?: ImportReport; dryRun: boolean },
): Promise<{ result: ImportResult; stored: boolean }> {
  const form = present ? withPresent(sent, present.settings) : sent;
  const fields = {
    ...(present ? nextFields(present, form, dryRun) : firstFields(context, form)),
    testset: form.file("testset"),
    reference: filesOf(form, "reference"),
    terms: form.file("terms"),
    docs: form.file("docs"),
    matching: readChoice(form, "matching", MATCHINGS),
    tokenize: TOKENIZER_NAMES.find((name) => name === form.text("tokenizer")),
    encoding: form.text("encoding"),
    previewed: dryRun ? undefined : form.text("previewed"),
    dryRun: String(dryRun),
  };
  const response = await context.calls.testsets.$post({ param: context.param, form: fields });
  return { result: await parseResponse(response), stored: response.status === 201 };
}
