/** Gathers what a campaign's results need: its judgements, and each metric's scores on the rated segments. */
import { and, eq } from "drizzle-orm";
import type { Corpus } from "../../../core/analysis/corpus.ts";
import { type JudgedCampaign, ratedSegments } from "../../../core/human-evaluation/answers.ts";
import type { MetricScores } from "../../../core/human-evaluation/correlations.ts";
import { campaignResults, type MetricResults } from "../../../core/human-evaluation/results.ts";
import { scoreOf } from "../../../core/metrics/external.ts";
import { isDue } from "../../../core/metrics/outline.ts";
import { METRICS } from "../../../core/metrics/registry.ts";
import { decodeMeasurement } from "../../../core/scoring/measurement.ts";
import { createStreamingScorer } from "../../../core/scoring/scorer.ts";
import type { Outcome } from "../../../core/terms/outcome.ts";
import type { CampaignResults } from "../../../schema/api/human-evaluation.ts";
import type { Campaign } from "../../../schema/tables/human-evaluation.ts";
import { jobs } from "../../../schema/tables/submissions.ts";
import type { ByMetric } from "../../../schema/tables/summary.ts";
import { type Edition, editions, type TestSetRow, testSets, versions } from "../../../schema/tables/test-sets.ts";
import type { Services } from "../../model/services.ts";
import { among } from "../../platform/database.ts";
import { readBytes } from "../../platform/folders.ts";
import { driveRead } from "../../platform/pacing.ts";
import { withCorpus } from "../analysis/corpus.ts";
import { loadMetricValues } from "../external-metrics/values.ts";
import { loadJudgedCampaign } from "./lookup.ts";

/** Scores each system on the rated segments alone, from its stored measurement, and holds one of those at a time. */
async function measureRated(
  services: Services,
  corpus: Corpus,
  edition: Edition,
  judged: JudgedCampaign,
  rated: number[],
): Promise<MetricResults> {
  const ids = judged.systems.map(({ submission }) => submission);
  const stored = await services.db
    .select({ submission: jobs.submissionId, folder: jobs.folder })
    .from(jobs)
    .where(and(eq(jobs.editionId, edition.id), among(jobs.submissionId, ids)));
  const scorer = createStreamingScorer(corpus);

  const scores: ByMetric<number>[] = [];
  const outcomes: Outcome[][][] = [];
  for (const id of ids) {
    const folder = stored.find(({ submission }) => submission === id)?.folder;
    if (!folder) throw new Error("A submission of a campaign has no stored measurement.");
    const measurement = decodeMeasurement(await readBytes(services, folder, "measurement"));
    scores.push(scorer.scores(measurement, rated));
    outcomes.push(
      judged.segments.map(({ number, passage }) => {
        const whole = measurement.outcomes.at(number - 1) ?? [];
        const { terms } = corpus.outline.segments[number - 1];
        return passage?.occurrences.map((index) => whole[index]) ?? whole.filter((_, index) => isDue(terms[index]));
      }),
    );
  }
  const metrics = METRICS.filter(({ id }) => id in edition.signatures).map(
    ({ id, name, kind, higherIsBetter, canRank }) => ({
      id,
      name,
      kind,
      higherIsBetter,
      canRank,
      signature: edition.signatures[id],
      scores: scores.map((own) => own[id]),
    }),
  );
  return { metrics, outcomes };
}

/** Each external metric's score on some segments, for each submission that it has scored. */
async function externalScores(
  services: Services,
  { set, edition }: { set: TestSetRow; edition: Edition },
  submissions: string[],
  segments: number[],
): Promise<MetricScores[]> {
  const loaded = await loadMetricValues(services, { set, edition, submissions }, (values) =>
    segments.map((segment) => values[segment]),
  );
  return loaded.map(({ metric: { slug, name, kind, higherIsBetter, signature }, values }) => ({
    ...{ id: slug, name, kind, higherIsBetter, canRank: true, signature },
    scores: values.map((own) => own && scoreOf(own)),
  }));
}

/** The metrics' scores are those of the edition that the campaign was drawn from, whatever has been re-scored since. */
export async function viewResults(services: Services, campaign: Campaign): Promise<CampaignResults> {
  const [{ edition, set, version }] = await services.db
    .select({ edition: editions, set: testSets, version: versions })
    .from(editions)
    .innerJoin(testSets, eq(testSets.id, editions.testSetId))
    .innerJoin(versions, eq(versions.id, editions.versionId))
    .where(eq(editions.id, campaign.editionId));
  const judged = await loadJudgedCampaign(services, campaign);
  const rated = ratedSegments(judged).map((segment) => judged.segments[segment].number - 1);
  const measured = await withCorpus(services, set, version.number, (corpus) =>
    measureRated(services, corpus, edition, judged, rated),
  );
  const submissions = judged.systems.map(({ submission }) => submission);
  const metrics = [...measured.metrics, ...(await externalScores(services, { set, edition }, submissions, rated))];
  const { id, title, protocol, condition, seed, closedAt } = campaign;
  return {
    id,
    title,
    protocol,
    testSet: set.slug,
    version: version.number,
    condition,
    seed,
    closed: closedAt !== null,
    judgements: judged.judgements.length,
    due: judged.items.reduce((sum, { raters }) => sum + raters.length, 0),
    segments: rated.length,
    metrics: metrics.map(({ scores, ...metric }) => metric),
    questions: await driveRead(campaignResults(judged, { ...measured, metrics })),
  };
}
