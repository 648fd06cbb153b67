import { count, eq } from "drizzle-orm";
import type { CampaignView } from "../../../schema/api/human-evaluation.ts";
import { toTime } from "../../../schema/api/instant.ts";
import { type Campaign, judgements, raters } from "../../../schema/tables/human-evaluation.ts";
import { editions, testSets, versions } from "../../../schema/tables/test-sets.ts";
import type { Services } from "../../model/services.ts";
import { boardChoiceOf } from "./board-choice.ts";
import { accessOf } from "./links.ts";
import { loadSample } from "./lookup.ts";

export async function viewCampaign(services: Services, campaign: Campaign): Promise<CampaignView> {
  const { db } = services;
  const [{ systems, segments, items, uncompared = 0 }, [basis], progress, choice] = await Promise.all([
    loadSample(services, campaign),
    db
      .select({
        testSet: testSets.slug,
        version: versions.number,
        development: testSets.development,
        releasedAt: testSets.releasedAt,
      })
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
    boardChoiceOf(db, campaign),
  ]);
  const { id, title, condition, protocol, sampling, seed, ratersPerItem } = campaign;
  return {
    id,
    title,
    testSet: basis.testSet,
    version: basis.version,
    testSetPublic: basis.development || basis.releasedAt !== null,
    condition,
    protocol,
    sampling,
    seed,
    segments: segments.length,
    passages: segments.filter(({ passage }) => passage).length,
    uncompared,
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
    onBoard: choice.onBoard,
    offBoard: choice.offBoard,
    replaces: choice.replaces,
  };
}
