import { z } from "@hono/zod-openapi";
import { Leaderboard, Overall } from "./boards.ts";
import { MetricDescriptions } from "./external-metrics.ts";
import { Time } from "./fields.ts";

export const PublicationView = z
  .object({ number: z.number(), label: z.string(), publishedAt: Time, url: z.string().describe("Its permanent page.") })
  .openapi("Publication");

export const PublishedResults = PublicationView.extend({
  task: z.object({ slug: z.string(), title: z.string() }),
  boards: z.array(Leaderboard),
  overall: z.array(Overall),
  externalMetrics: MetricDescriptions,
}).openapi("PublishedResults");

export type PublicationView = z.infer<typeof PublicationView>;
export type PublishedResults = z.infer<typeof PublishedResults>;
