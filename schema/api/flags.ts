/** What an organiser reads to decide whether outputs are honest. */
import { z } from "@hono/zod-openapi";
import { FLAGS } from "../../core/flags/flags.ts";
import { MarkedSegment } from "./analysis.ts";
import { blankable, FlagCodes } from "./fields.ts";

const ReviewedOutput = z
  .object({
    submission: z.string(),
    team: z.string(),
    system: z.string(),
    testSet: z.string(),
    condition: z.string(),
    place: z
      .enum(["entry", "late", "hidden", "withdrawn", "off_board"])
      .describe("`off_board` is replaced by another file, not scored yet, or of a team that is not approved."),
    rank: z.number().nullable().describe("Among all systems, by the official metric and on all segments."),
    flags: FlagCodes.describe("Those that are not cleared."),
  })
  .openapi("ReviewedOutput");

export const FlagReview = z
  .object({
    flagged: z.array(ReviewedOutput).describe("Every submission with a flag that is not cleared, the entries first."),
    leaders: z
      .array(ReviewedOutput)
      .describe("For each board, its first system and the first three of its official ranking, on all segments."),
    alike: z
      .array(
        z.object({
          identical: z.boolean().describe("Otherwise each shares about 90% or more of its text with the first."),
          outputs: z.array(ReviewedOutput),
        }),
      )
      .describe("The outputs that are the same under two conditions or from two teams, on a board or not."),
    uncompared: z.number().describe("The files from release 0.1 that `alike` leaves out. Each call reads some more."),
  })
  .openapi("FlagReview");

export const EvidenceQuery = z.object({
  limit: blankable(z.coerce.number<string>().int().min(1).max(50)).describe("Of doubtful matches; 5 by default."),
});

export const EvidenceView = z
  .object({
    submission: z.string(),
    version: z.number(),
    flags: FlagCodes.describe("Those that are not cleared."),
    signs: z.array(
      z.object({
        flag: z.enum(FLAGS),
        name: z.string(),
        finding: z.string(),
        isMet: z.boolean().describe("It is past its limit, which raises its flag."),
        segments: z.array(MarkedSegment).describe("A few that show a sign which is met. Long texts are cut."),
      }),
    ),
    doubtful: z
      .array(
        z.object({
          doubt: z.number().describe("From 0 to 1. Above a half, the match counts as pasted."),
          reasons: z.array(z.string()),
          segment: MarkedSegment.describe("Only this match is marked. Long texts are cut around it."),
        }),
      )
      .describe("The most doubtful matches, in that order."),
  })
  .openapi("Evidence");

export type ReviewedOutput = z.infer<typeof ReviewedOutput>;
export type FlagReview = z.infer<typeof FlagReview>;
export type EvidenceView = z.infer<typeof EvidenceView>;
