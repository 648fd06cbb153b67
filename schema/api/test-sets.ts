import { z } from "@hono/zod-openapi";
import { METHODS } from "../../core/language/morphology.ts";
import { TOKENIZER_NAMES } from "../../core/language/tokenizers.ts";
import { MATCHINGS } from "../../core/terms/form-index.ts";
import { SKIP_REASONS } from "../../core/terms/skipped.ts";
import {
  ByMetric,
  blankable,
  Confirmed,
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
import { Standing } from "./variants.ts";

const DROPPABLE = ["variants", "ruled-out", "terms", "banks", "annotations", "labels", "references"] as const;

export const NewTestSet = z
  .strictObject({
    slug: Slug.describe("A slug that exists gets a new version, which keeps whatever is not sent."),
    langs: blankable(z.string().max(40)).describe("Such as en-fr or en-pt-BR. A new version needs none."),
    title: blankable(Title),
    development: blankable(Flag).describe("A development set is open to all from the start."),
    overall: blankable(Flag).describe("False leaves it out of its track's overall ranking."),
    track: blankable(Slug).describe("The slug of the track that it joins."),
    testset: blankable(Upload),
    source: blankable(Upload),
    reference: repeatable(Upload).describe(
      "Repeat the field for several references. In a new version, a blank keeps one.",
    ),
    terms: blankable(Upload),
    docs: blankable(Upload),
    matching: blankable(z.enum(MATCHINGS)),
    tokenize: blankable(z.enum(TOKENIZER_NAMES)),
    encoding: blankable(Encoding),
    condition: repeatable(Name).describe("Repeat the field to declare conditions."),
    handout: repeatable(Upload).describe("The terms that each condition hands out, in their order; blank for none."),
    dryRun: blankable(Flag).describe("Give the report, and store nothing."),
    drop: repeatable(z.enum(DROPPABLE)).describe(
      "What a new version leaves out of the present one: the accepted variants, the ruled-out words, the `terms` file, the term banks, the annotations in the test set's own files, the labels, or the references that are not sent.",
    ),
    allowLoss: blankable(Flag).describe("Store a new version even if its files lose terms or accepted variants."),
    basedOn: blankable(
      z
        .string()
        .regex(/^\d{1,9}$/, "Give a version's number.")
        .transform(Number),
    ).describe("The version that this follows. If there is a newer one, the call gets a 409."),
    previewed: blankable(z.string().max(100)).describe(
      "The `fingerprint` of a dry run. If this call would store anything else, it gets a 409.",
    ),
  })
  .openapi("NewTestSet");

export const TestSetChanges = z
  .strictObject({
    title: Title,
    track: Slug.nullable().describe("Moves it to this track. Null takes it out of any."),
    overall: z.boolean().describe("It counts towards its track's overall ranking."),
    confirmed: Confirmed,
  })
  .partial()
  .openapi("TestSetChanges");

export const TestSetView = z
  .object({
    slug: z.string(),
    title: z.string(),
    langs: z.string(),
    state: z.enum(["hidden", "released", "development"]),
    overall: z.boolean().describe("It counts towards its track's overall ranking."),
    track: z.string().nullable().describe("Its track's slug, or null."),
    closed: z.boolean(),
    hasReferences: z.boolean().describe("Without references, it is scored on its terms alone."),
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

const SkippedTerms = LackingTerms.extend({
  items: z.array(
    LackingTerms.shape.items.element.extend({
      reason: z.enum(SKIP_REASONS),
      hiddenBy: z.array(z.string()).describe("The first few of the terms that took its place."),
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
    hasStemmer: z.object({ source: z.boolean(), target: z.boolean() }).describe("False where `wordForms` is `none`."),
    wordForms: z
      .object({ source: z.enum(METHODS), target: z.enum(METHODS) })
      .describe("How each language's inflected forms are found. With `none`, only the listed forms count."),
    droppedTerms: LackingTerms.describe(
      "Found by a glossary in the source, and not scored, since the references lack them.",
    ),
    skippedTerms: SkippedTerms.optional().describe(
      "Found by a glossary in the source, and not scored for another reason. Release 0.1.0 did not record these.",
    ),
    unattestedTerms: LackingTerms.describe(
      "Scored although the references lack them: annotated by the organiser, or there only in ruled-out words.",
    ),
    neverFound: z.object({ total: z.number(), items: z.array(z.string()) }).describe("Glossary entries in no segment."),
    referenceScores: Scores,
    signatures: ByMetric.describe("Of each metric that applies."),
    absent: ByMetric.describe("Why each other metric does not."),
    warnings: z.array(Warning),
  })
  .openapi("ImportReport");

const listing = <Item extends z.ZodType>(item: Item) => z.object({ total: z.number(), items: z.array(item) });
const beforeAndAfter = <Value extends z.ZodType>(value: Value) => z.object({ before: value, after: value });

const VersionChanges = z.object({
  from: z.number().describe("The version that this one follows."),
  isNew: z.boolean().describe("False if there is nothing to store."),
  corrected: listing(z.object({ doc: z.string(), id: z.string() })).describe("The segments whose references differ."),
  references: beforeAndAfter(z.number()),
  settings: beforeAndAfter(ImportReport.shape.settings),
  terms: beforeAndAfter(z.number()),
  occurrences: z.object({ lost: z.number(), gained: z.number() }),
  losses: listing(
    z.object({
      source: z.string(),
      occurrences: z.number().describe("How many it loses."),
      isGone: z.boolean().describe("It is no longer scored anywhere."),
      forms: z.array(z.string()).describe("Those that some remaining occurrence no longer accepts."),
    }),
  ).describe("The terms that lose anything, those that are gone first."),
  lostTerms: z.number().describe("How many are gone."),
  lostVariants: listing(z.object({ source: z.string(), form: z.string() })),
  keptVariants: z.number(),
  lostRuledOut: listing(z.object({ source: z.string(), form: z.string() })).describe(
    "The words that are no longer ruled out.",
  ),
  keptRuledOut: z.number(),
  keptBanks: z.array(z.string()),
  needsConsent: z.boolean().describe("It loses terms or variants that `drop` does not name, so it takes `allowLoss`."),
});

const BoardForecast = z.object({
  condition: z.string(),
  scope: z.enum(["live", "final"]),
  metric: beforeAndAfter(z.string()).describe("The one that ranks the board."),
  isComplete: z.boolean().describe("False, with no entries, where the outputs are too long to score in one call."),
  entries: z.array(beforeAndAfter(Standing).extend({ submission: z.string(), team: z.string(), system: z.string() })),
});

export const ImportResult = z
  .object({
    ...ImportReport.shape,
    fingerprint: z.string().describe("For `previewed`."),
    changes: VersionChanges.optional().describe("For a new version."),
    forecast: z.array(BoardForecast).optional().describe("For a dry run of a new version: how each board would move."),
  })
  .openapi("ImportResult");

export type Droppable = (typeof DROPPABLE)[number];
export type ImportResult = z.infer<typeof ImportResult>;
export type VersionChanges = z.infer<typeof VersionChanges>;
export type BoardForecast = z.infer<typeof BoardForecast>;
export type NewTestSet = z.infer<typeof NewTestSet>;
export type TestSetView = z.infer<typeof TestSetView>;
export type ImportReport = z.infer<typeof ImportReport>;
