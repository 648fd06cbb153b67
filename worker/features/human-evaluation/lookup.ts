import { and, eq, getTableColumns } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import type { Sample } from "../../../core/human-evaluation/sample.ts";
import {
  type Campaign,
  campaigns,
  type JudgementRow,
  judgements,
  type Rater,
  raters,
} from "../../../schema/tables/human-evaluation.ts";
import { type ApiContext, TASK } from "../../model/router.ts";
import type { Services } from "../../model/services.ts";
import type { Database } from "../../platform/database.ts";
import { notFound } from "../../platform/errors.ts";
import { openFile } from "../../platform/folders.ts";

export const CAMPAIGN = `${TASK}/campaigns/{campaign}` as const;
export const SAMPLE_FILE = "sample.json";

export interface LoadedCampaign extends Campaign, Sample {
  /** By position. */
  raters: Rater[];
  /** At most one for each rater and item. */
  judgements: JudgementRow[];
}

/** The one that the path names. Ask after the guard. */
export async function requireCampaign(c: ApiContext): Promise<Campaign> {
  const { services, task } = c.var;
  const id = c.req.param("campaign") ?? "";
  const where = and(eq(campaigns.taskId, task.id), eq(campaigns.id, id));
  const campaign = await services.db.select().from(campaigns).where(where).get();
  if (!campaign) throw notFound(`campaign "${id}" in the task "${task.slug}"`);
  return campaign;
}

/** A sample never changes, and every judgement needs it. */
const recent = new LRUCache<string, Sample>({ maxSize: 8 * 1024 * 1024 });

export async function loadSample(services: Services, { folder }: Campaign): Promise<Sample> {
  const kept = recent.get(folder);
  if (kept) return kept;
  const file = await openFile(services, folder, SAMPLE_FILE);
  const sample = await file.json<Sample>();
  recent.set(folder, sample, { size: file.size });
  return sample;
}

export function ratersOf(db: Database, campaign: Campaign): Promise<Rater[]> {
  return db.select().from(raters).where(eq(raters.campaignId, campaign.id)).orderBy(raters.position);
}

export async function loadCampaign(services: Services, campaign: Campaign): Promise<LoadedCampaign> {
  const [sample, people, given] = await Promise.all([
    loadSample(services, campaign),
    ratersOf(services.db, campaign),
    services.db
      .select(getTableColumns(judgements))
      .from(judgements)
      .innerJoin(raters, eq(raters.id, judgements.raterId))
      .where(eq(raters.campaignId, campaign.id))
      .orderBy(raters.position, judgements.item),
  ]);
  return { ...campaign, ...sample, raters: people, judgements: given };
}
