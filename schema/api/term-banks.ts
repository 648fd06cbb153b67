import { z } from "@hono/zod-openapi";
import { tidy } from "../../core/formats/terms/notation.ts";
import { BANK_FORMATS, CANDIDATE_VERDICTS, CANDIDATES_PER_CALL, TERM_CHARACTERS } from "../../core/term-banks/bank.ts";
import { blankable, Slug, TaskPath, Upload } from "./fields.ts";

export const BankPath = TaskPath.extend({ bank: z.string() });
export const CandidatePath = BankPath.extend({ candidate: z.coerce.number().int() });

export const NewBank = z.object({
  slug: Slug,
  langs: z.string().max(40).describe("Such as en-fr."),
  seed: z.string().min(1).max(100).optional().describe("Of the random order. By default it is drawn."),
});

export const BankView = z
  .object({
    slug: z.string(),
    langs: z.string(),
    seed: z.string(),
    candidates: z.number(),
    verdicts: z.object({ term: z.number(), general: z.number(), wrong: z.number() }),
  })
  .openapi("TermBank");

/** A term is tidied as a glossary's reader would do it, and loses the characters that XML cannot hold. */
const TermText = z
  .string()
  .max(TERM_CHARACTERS, `Use at most ${TERM_CHARACTERS} characters.`)
  .overwrite((text) => tidy(text.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, " ")))
  .min(1, "It must not be empty.");

const Span = z.tuple([z.number().int().min(0), z.number().int().min(0)]);

const Example = z
  .object({ source: z.string(), target: z.string(), sourceSpan: Span, targetSpan: Span })
  .refine(
    ({ source, target, sourceSpan: [a, b], targetSpan: [c, d] }) =>
      a <= b && b <= source.length && c <= d && d <= target.length,
    "A span must be [start, end] within its sentence.",
  );

export const NewCandidate = z
  .object({
    source: TermText,
    target: TermText,
    frequency: z.number().int().min(1),
    q: z.number().min(0),
    dice: z.number().min(0).max(1),
    sourceForms: z.array(TermText).default([]),
    targetForms: z.array(TermText).default([]),
    examples: z.array(Example).default([]),
  })
  .openapi("Candidate");

const LangsOfNewBank = blankable(NewBank.shape.langs).describe(
  "With these languages, the term bank is created if it is not there, once the candidates are found to be sound.",
);

export const NewCandidates = z.object({
  langs: LangsOfNewBank,
  candidates: z.array(NewCandidate).max(CANDIDATES_PER_CALL, `Send at most ${CANDIDATES_PER_CALL} in a call.`),
});

export const CandidateFile = z.object({
  langs: LangsOfNewBank,
  file: Upload.describe("What `termboard terms extract --json` prints."),
});

export const Received = z.object({ received: z.number() });

export const Decision = z
  .object({
    verdict: z.enum(CANDIDATE_VERDICTS).nullable().describe("Null makes it unreviewed again."),
    source: TermText.optional().describe("By default as it was extracted."),
    target: TermText.optional().describe("By default as it was extracted."),
    synonymOf: blankable(TermText).describe("A source term whose concept this pair joins."),
    preferred: z.boolean().optional().describe("The target is its concept's preferred form."),
  })
  .openapi("Decision");

export const DecisionRequest = Decision.extend({
  before: Decision.optional().describe("The decision that this one is to replace. Any other stays, with a 409."),
  reviewer: z
    .string()
    .optional()
    .describe("The name that the caller must have, for a browser whose cookie can change."),
}).openapi("DecisionRequest");

export const CandidateView = z
  .object({
    ...NewCandidate.shape,
    id: z.number(),
    decision: Decision.required({ source: true, target: true, preferred: true }),
  })
  .openapi("ReviewedCandidate");

export const CandidateQuery = z.object({
  order: blankable(z.enum(["q", "random"])),
  only: blankable(z.enum([...CANDIDATE_VERDICTS, "unreviewed"])),
  search: blankable(z.string().max(100)),
  from: blankable(z.coerce.number<string>().int()).describe("The id of the candidate to start at."),
});

export const CandidatePage = z.object({
  candidates: z.array(CandidateView),
  next: z.number().nullable().describe("The `from` of the next page."),
});

export const EstimateQuery = z.object({
  q: blankable(
    z
      .string()
      .transform((list) =>
        list
          .split(/[\s,]+/)
          .filter(Boolean)
          .map(Number),
      )
      .pipe(z.array(z.number("Give numbers, such as 2, 0.5.").min(0)).min(1).max(20)),
  ).describe("Thresholds, with commas between. By default those that take in 5, 10, 25, 50, 75 and 100%."),
});

export const BankEstimate = z
  .object({
    sampled: z.number().describe("The length of the reviewed, unbroken start of the random order."),
    approved: z.number().describe("Those of them that are marked as a term."),
    curves: z.array(z.object({ read: z.number(), q: z.number(), dice: z.number(), frequency: z.number() })),
    thresholds: z.array(
      z.object({
        q: z.number(),
        candidates: z.number(),
        sampled: z.number(),
        approved: z.number(),
        yield: z
          .object({ precision: z.number(), terms: z.number(), interval: z.tuple([z.number(), z.number()]) })
          .nullable(),
        step: z.object({ effort: z.number(), gain: z.number(), difference: z.number() }).nullable(),
      }),
    ),
  })
  .openapi("TermBankEstimate");

export const Concepts = z.object({
  concepts: z.array(
    z.object({ sources: z.array(z.string()), targets: z.array(z.string()), preferred: z.string().optional() }),
  ),
});

export const BankExportQuery = z.object({ format: z.enum(BANK_FORMATS).default("csv") });

export const Application = z.object({ testset: Slug, dryRun: z.boolean().optional() });

export type BankView = z.infer<typeof BankView>;
export type BankEstimate = z.infer<typeof BankEstimate>;
export type CandidateQuery = z.infer<typeof CandidateQuery>;
export type CandidateView = z.infer<typeof CandidateView>;
export type NewBank = z.infer<typeof NewBank>;
export type DecisionRequest = z.infer<typeof DecisionRequest>;
export type Decision = z.infer<typeof Decision>;
