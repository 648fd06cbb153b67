import { z } from "@hono/zod-openapi";
import { PROTOCOLS } from "../../core/human-evaluation/campaigns/judgement.ts";
import { SAMPLINGS } from "../../core/human-evaluation/campaigns/sample.ts";
import { QUESTIONS } from "../../core/human-evaluation/results/questions.ts";
import { blankable, Flag, Name, TaskPath, Time, Title } from "./fields.ts";

export const CampaignPath = TaskPath.extend({ campaign: z.string() });
export const RaterPath = CampaignPath.extend({ rater: z.string() });

export const MOST_SYSTEMS = 30;

export const LinkLife = z.strictObject({
  days: z.int().min(1).max(365).default(30).describe("How long a rater's link works."),
});

export const NewCampaign = LinkLife.extend({
  testSet: z.string(),
  condition: z.string().optional(),
  title: Title.optional().describe("Raters never see it."),
  protocol: z.enum(PROTOCOLS),
  systems: z
    .array(z.string())
    .min(1, "Choose at least one.")
    .max(MOST_SYSTEMS)
    .optional()
    .describe("Each a submission's id, a system's name or TEAM/SYSTEM, on the board. By default the primary ones."),
  segments: z.int().min(1).max(1000).default(50).describe("The sample's size, if there are so many."),
  sampling: z.enum(SAMPLINGS).default("random"),
  wholeDocuments: z.boolean().default(false).describe("Rate a long document whole, and not one passage of it."),
  seed: Name.optional(),
  raters: z
    .array(Name)
    .min(1, "Name at least one.")
    .max(50)
    .refine((names) => new Set(names).size === names.length, "Give each rater a different name."),
  ratersPerItem: z.int().min(1).optional().describe("By default 3, or every rater if there are fewer."),
  early: z.boolean().default(false).describe("Start before the close, though raters see references. It is logged."),
});

export const Showing = z.object({
  replace: blankable(Flag).describe("Lets its scores take the place of another campaign's."),
});

export const Closing = Showing.extend({
  board: blankable(Flag).describe(
    "Its scores join the board unless this is false, or they would replace others without `replace`.",
  ),
});

export const Deleting = z.object({ force: blankable(Flag).describe("Needed where the campaign has judgements.") });

const Questions = z.array(z.enum(QUESTIONS));

export const RaterLink = z
  .object({ id: z.string(), name: z.string(), link: z.string().describe("Shown only this once."), expiresAt: Time })
  .openapi("RaterLink");

export const CampaignView = z
  .object({
    id: z.string(),
    title: z.string(),
    testSet: z.string(),
    condition: z.string(),
    version: z.number(),
    testSetPublic: z.boolean().describe("The test set is released or for development, so raters can look outputs up."),
    protocol: z.enum(PROTOCOLS),
    sampling: z.enum(SAMPLINGS),
    seed: z.string(),
    segments: z.number(),
    passages: z.number().describe("Of the segments, the documents of which raters see one passage."),
    uncompared: z
      .number()
      .describe("Segments that were drawn but give no comparison, since a term could not be concealed."),
    items: z.number(),
    ratersPerItem: z.number(),
    judged: z.number().describe("Of items × ratersPerItem."),
    systems: z.array(z.object({ submission: z.string(), team: z.string(), system: z.string() })),
    raters: z.array(
      z.object({
        id: z.string(),
        name: z.string(),
        items: z.number(),
        judged: z.number(),
        access: z.enum(["active", "expired", "revoked"]),
        expiresAt: Time,
      }),
    ),
    createdAt: Time,
    closedAt: Time.nullable(),
    onBoard: Questions.describe("The questions for which the board shows its scores."),
    offBoard: Questions.describe("Those for which it has scores that the board does not show."),
    replaces: z
      .array(z.object({ id: z.string(), title: z.string(), questions: Questions }))
      .describe("The campaigns whose scores would leave the board if its own were put there."),
  })
  .openapi("Campaign");

export const StartedCampaign = CampaignView.extend({ links: z.array(RaterLink) });

export type NewCampaign = z.infer<typeof NewCampaign>;
export type RaterLink = z.infer<typeof RaterLink>;
export type CampaignView = z.infer<typeof CampaignView>;
