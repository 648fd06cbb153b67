import { z } from "@hono/zod-openapi";
import { MATCHINGS } from "../../core/scoring/scorer.ts";
import { TOKENIZER_NAMES } from "../../core/tokenizers/registry.ts";
import {
  ByMetric,
  blankable,
  Encoding,
  Flag,
  Name,
  repeatable,
  Scores,
  Slug,
  Time,
  Title,
  Upload,
  Warning,
} from "./fields.ts";

export const NewTestSet = z
  .strictObject({
    slug: Slug.describe("A slug that exists gets a new version."),
    langs: z.string().max(40).describe("Such as en-fr."),
    title: blankable(Title),
    development: blankable(Flag).describe("A development set is open to all from the start."),
    overall: blankable(Flag).describe("False leaves it out of the overall ranking, as for a side track."),
    testset: blankable(Upload),
    source: blankable(Upload),
    reference: repeatable(Upload).describe("Repeat the field for several references."),
    terms: blankable(Upload),
    docs: blankable(Upload),
    matching: blankable(z.enum(MATCHINGS)),
    tokenize: blankable(z.enum(TOKENIZER_NAMES)),
    encoding: blankable(Encoding),
    condition: repeatable(Name).describe("Repeat the field to declare conditions."),
    handout: repeatable(Upload).describe("The terms that each condition hands out, in their order; blank for none."),
    dryRun: blankable(Flag).describe("Give the report, and store nothing."),
  })
  .openapi("NewTestSet");

export const TestSetChanges = z.strictObject({ title: Title }).openapi("TestSetChanges");

export const TestSetView = z
  .object({
    slug: z.string(),
    title: z.string(),
    langs: z.string(),
    state: z.enum(["hidden", "released", "development"]),
    overall: z.boolean().describe("It counts towards the overall ranking."),
    closed: z.boolean(),
    conditions: z.array(z.string()),
    sourceFormat: z.string(),
    segments: z.number(),
    documents: z.number(),
    releasedAt: Time.nullable(),
  })
  .openapi("TestSet");

const LackingTerms = z.object({
  total: z.number(),
  occurrences: z.number(),
  items: z.array(
    z.object({
      source: z.string(),
      targets: z.array(z.string()),
      occurrences: z.number(),
      segments: z.array(z.object({ doc: z.string(), id: z.string() })),
    }),
  ),
});

export const ImportReport = z
  .object({
    slug: z.string(),
    langs: z.string(),
    version: z.number(),
    format: z.string(),
    settings: z.object({ matching: z.enum(MATCHINGS), tokenizer: z.enum(TOKENIZER_NAMES) }),
    conditions: z.array(z.string()),
    segments: z.number(),
    documents: z.number(),
    references: z.number(),
    terms: z.number(),
    occurrences: z.number(),
    hasStemmer: z.object({ source: z.boolean(), target: z.boolean() }),
    droppedTerms: LackingTerms.describe(
      "Found by a glossary in the source, and not scored, since the references lack them.",
    ),
    unattestedTerms: LackingTerms.describe("Annotated by the organiser, and scored although the references lack them."),
    neverFound: z.object({ total: z.number(), items: z.array(z.string()) }).describe("Glossary entries in no segment."),
    referenceScores: Scores,
    signatures: ByMetric.describe("Of each metric that applies."),
    absent: ByMetric.describe("Why each other metric does not."),
    warnings: z.array(Warning),
  })
  .openapi("ImportReport");

export type NewTestSet = z.infer<typeof NewTestSet>;
export type TestSetView = z.infer<typeof TestSetView>;
export type ImportReport = z.infer<typeof ImportReport>;
