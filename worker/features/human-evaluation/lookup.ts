/** Loads a campaign with its sample, raters and judgements. */
import { and, eq } from "drizzle-orm";
import type { JudgedCampaign } from "../../../core/human-evaluation/answers.ts";
import type { Sample } from "../../../core/human-evaluation/sample.ts";
import { type Campaign, campaigns, judgements, type Rater, raters } from "../../../schema/tables/human-evaluation.ts";
import { type ApiContext, TASK } from "../../model/router.ts";
import type { Services } from "../../model/services.ts";
import { Cache } from "../../platform/cache.ts";
import type { Database } from "../../platform/database.ts";
import { notFound } from "../../platform/errors.ts";
import { openFile } from "../../platform/folders.ts";

export const CAMPAIGN = `${TASK}/campaigns/{campaign}` as const;
export const SAMPLE_FILE = "sample.json";

/** Finds the campaign that the path names. Call this after the route's guard, since it checks no access itself. */
export async function requireCampaign(c: ApiContext): Promise<Campaign> {
  const { services, task } = c.var;
  const id = c.req.param("campaign") ?? "";
  const where = and(eq(campaigns.taskId, task.id), eq(campaigns.id, id));
  const campaign = await services.db.select().from(campaigns).where(where).get();
  if (!campaign) throw notFound(`campaign "${id}" in the task "${task.slug}"`);
  return campaign;
}

/** A sample never changes, and each of a rater's requests needs it. Parsed, it takes about twice its file's size. */
const samples = new Cache<{ sample: Sample; fileBytes: number }>(({ fileBytes }) => 2 * fileBytes);

export async function loadSample(services: Services, { folder }: Campaign): Promise<Sample> {
  const { sample } = await samples.getOrLoad(folder, async () => {
    const file = await openFile(services, folder, SAMPLE_FILE);
    return { sample: await file.json<Sample>(), fileBytes: file.size };
  });
  return sample;
}

export function ratersOf(db: Database, campaign: Campaign): Promise<Rater[]> {
  return db.select().from(raters).where(eq(raters.campaignId, campaign.id)).orderBy(raters.position);
}

export async function loadJudgedCampaign(services: Services, campaign: Campaign): Promise<JudgedCampaign> {
  const [sample, people, given] = await Promise.all([
    loadSample(services, campaign),
    ratersOf(services.db, campaign),
    services.db
      .select({ rater: raters.position, item: judgements.item, value: judgements.value })
      .from(judgements)
      .innerJoin(raters, eq(raters.id, judgements.raterId))
      .where(eq(raters.campaignId, campaign.id))
      .orderBy(raters.position, judgements.item),
  ]);
  const { protocol, seed } = campaign;
  return { ...sample, protocol, seed, raters: people.map(({ name }) => name), judgements: given };
}
