import { count, eq } from "drizzle-orm";
import type { CampaignView } from "../../schema/api/campaigns.ts";
import { toTime } from "../../schema/api/instant.ts";
import { type Campaign, judgements, raters } from "../../schema/tables/campaigns.ts";
import { editions, testSets, versions } from "../../schema/tables/test-sets.ts";
import type { Services } from "../services.ts";
import { accessOf } from "./links.ts";
import { loadSample } from "./lookup.ts";

export async function viewCampaign(services: Services, campaign: Campaign): Promise<CampaignView> {
  const { db } = services;
  const [{ systems, segments, items }, [basis], progress] = await Promise.all([
    loadSample(services, campaign),
    db
      .select({ testSet: testSets.slug, version: versions.number })
      .from(editions)
      .innerJoin(versions, eq(versions.id, editions.versionId))
      .innerJoin(testSets, eq(testSets.id, editions.testSetId))
      .where(eq(editions.id, campaign.editionId)),
    db
      .select({ rater: raters, judged: count(judgements.id) })
      .from(raters)
      .leftJoin(judgements, eq(judgements.raterId, raters.id))
      .where(eq(raters.campaignId, campaign.id))
      .groupBy(raters.id)
      .orderBy(raters.position),
  ]);
  const { id, title, condition, protocol, sampling, seed, ratersPerItem } = campaign;
  return {
    id,
    title,
    ...basis,
    condition,
    protocol,
    sampling,
    seed,
    segments: segments.length,
    items: items.length,
    ratersPerItem,
    judged: progress.reduce((sum, { judged }) => sum + judged, 0),
    systems,
    raters: progress.map(({ rater, judged }) => ({
      id: rater.id,
      name: rater.name,
      items: items.filter((item) => item.raters.includes(rater.position)).length,
      judged,
      access: accessOf(rater),
      expiresAt: toTime(rater.expiresAt),
    })),
    createdAt: toTime(campaign.createdAt),
    closedAt: toTime(campaign.closedAt),
  };
}
