import { eq } from "drizzle-orm";
import { ratedSegments } from "../../../../core/human-evaluation/answers.ts";
import { campaignResults } from "../../../../core/human-evaluation/results.ts";
import type { CampaignResults } from "../../../../schema/api/human-evaluation.ts";
import type { Campaign } from "../../../../schema/tables/human-evaluation.ts";
import { editions, testSets, versions } from "../../../../schema/tables/test-sets.ts";
import type { Services } from "../../../model/services.ts";
import { driveRead } from "../../../platform/pacing.ts";
import { withCorpus } from "../../analysis/corpus.ts";
import { externalScores } from "./external.ts";
import { measureRated } from "./measured.ts";
import { loadRatings } from "./ratings.ts";

/** On the edition that the campaign was drawn from, whatever has been re-scored since. */
export async function viewResults(services: Services, campaign: Campaign): Promise<CampaignResults> {
  const [{ edition, set, version }] = await services.db
    .select({ edition: editions, set: testSets, version: versions })
    .from(editions)
    .innerJoin(testSets, eq(testSets.id, editions.testSetId))
    .innerJoin(versions, eq(versions.id, editions.versionId))
    .where(eq(editions.id, campaign.editionId));
  const ratings = await loadRatings(services, campaign);
  const rated = ratedSegments(ratings).map((segment) => ratings.segments[segment].number - 1);
  const measured = await withCorpus(services, set, version.number, (corpus) =>
    measureRated(services, corpus, edition, ratings, rated),
  );
  const submissions = ratings.systems.map(({ submission }) => submission);
  measured.metrics.push(...(await externalScores(services, { set, version }, submissions, rated)));
  const { id, title, protocol, condition, seed, closedAt } = campaign;
  return {
    ...{ id, title, protocol, testSet: set.slug, version: version.number, condition, seed, closed: closedAt !== null },
    judgements: ratings.judgements.length,
    due: ratings.items.reduce((sum, { raters }) => sum + raters.length, 0),
    segments: rated.length,
    metrics: measured.metrics.map(({ scores, ...metric }) => metric),
    questions: await driveRead(campaignResults(ratings, measured)),
  };
}
