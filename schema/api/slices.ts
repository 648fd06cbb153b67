import { z } from "@hono/zod-openapi";
import { BoardQuery } from "./boards.ts";
import { ByMetric, blankable } from "./fields.ts";

export const SlicesQuery = BoardQuery.extend({
  by: blankable(z.string().max(200)).describe("A label's name. The first one by default."),
});

const Bounds = z.tuple([z.number(), z.number()]);

const Placing = z.object({
  score: z.number().nullable().describe("Null where the metric has nothing to score."),
  interval: Bounds.nullable().describe("Null in a slice with fewer than 10 of the metric's units."),
  rank: z.number().nullable().describe("Null while the entry is flagged."),
  rankRange: Bounds.nullable().describe("Null with no rank, or with no interval."),
});

export const SlicedBoard = z
  .object({
    condition: z.string(),
    version: z.number(),
    signatures: ByMetric,
    systems: z.enum(["all", "primary"]),
    scope: z.enum(["live", "final"]).describe("`live` scores leave out the held-out segments."),
    labels: z
      .array(z.object({ name: z.string(), on: z.enum(["segments", "occurrences"]) }))
      .describe("Those that divide the test set."),
    by: z.string().nullable().describe("The label that is shown. Null, with no slices or entries, if there is none."),
    metric: z.string(),
    metrics: z.array(z.string()).describe("Those that this label's slices have."),
    slices: z.array(
      z.object({
        value: z.string().nullable().describe("Null for whatever lacks the label."),
        segments: z.number(),
        occurrences: z.number(),
      }),
    ),
    entries: z.array(
      z.object({
        submission: z.string(),
        team: z.string(),
        system: z.string(),
        flagged: z.boolean(),
        whole: Placing.describe("As on the board."),
        slices: z.array(Placing).describe("In the order of `slices`."),
      }),
    ),
    leftOut: z.number().describe("The entries that a very large board has no room for. The primary ones come first."),
  })
  .openapi("SlicedBoard");

export type SlicesQuery = z.infer<typeof SlicesQuery>;
export type Placing = z.infer<typeof Placing>;
export type SlicedBoard = z.infer<typeof SlicedBoard>;
