import { z } from "@hono/zod-openapi";
import { Leaderboard, Overall } from "./boards.ts";
import { MetricDescriptions } from "./external-metrics.ts";
import { Confirmed, Reason, Time } from "./fields.ts";
import { Findings } from "./findings.ts";
import { TrackView } from "./tracks.ts";

export const NewPublication = z.strictObject({
  label: Reason.optional().describe("What changed; needed after the first."),
  confirmed: Confirmed,
});

export const PublicationView = z
  .object({ number: z.number(), label: z.string(), publishedAt: Time, url: z.string().describe("Its permanent page.") })
  .openapi("Publication");

export const PublishedResults = PublicationView.extend({
  task: z.object({ slug: z.string(), title: z.string() }),
  boards: z.array(Leaderboard),
  overall: z.array(Overall).describe("One for each track and condition."),
  directions: z.array(Overall).optional().describe("Those of the directions that have several of a track's test sets."),
  tracks: z.array(TrackView).optional().describe("Absent where the task declared none."),
  findings: z.array(Findings).optional().describe("One for each track. Absent where version 0.1.0 published."),
  externalMetrics: MetricDescriptions,
}).openapi("PublishedResults");

export type NewPublication = z.infer<typeof NewPublication>;
export type PublicationView = z.infer<typeof PublicationView>;
export type PublishedResults = z.infer<typeof PublishedResults>;
