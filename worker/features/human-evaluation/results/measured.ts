import { and, eq } from "drizzle-orm";
import type { Corpus } from "../../../../core/analysis/corpus.ts";
import type { JudgedCampaign } from "../../../../core/human-evaluation/answers.ts";
import type { MetricResults } from "../../../../core/human-evaluation/results.ts";
import { METRICS } from "../../../../core/metrics/registry.ts";
import { decodeMeasurement } from "../../../../core/scoring/measurement.ts";
import { createStreamingScorer } from "../../../../core/scoring/scorer.ts";
import type { Outcome } from "../../../../core/terms/outcome.ts";
import { jobs } from "../../../../schema/tables/submissions.ts";
import type { ByMetric } from "../../../../schema/tables/summary.ts";
import type { Edition } from "../../../../schema/tables/test-sets.ts";
import type { Services } from "../../../model/services.ts";
import { among } from "../../../platform/database.ts";
import { readBytes } from "../../../platform/folders.ts";

/** Scores each system on the rated segments alone, from its stored measurement, and holds one of those at a time. */
export async function measureRated(
  services: Services,
  corpus: Corpus,
  edition: Edition,
  ratings: JudgedCampaign,
  rated: number[],
): Promise<MetricResults> {
  const ids = ratings.systems.map(({ submission }) => submission);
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
      ratings.segments.map(({ number, passage }) => {
        const whole = measurement.outcomes.at(number - 1) ?? [];
        return passage?.occurrences.map((index) => whole[index]) ?? whole;
      }),
    );
  }
  const metrics = METRICS.filter(({ id }) => id in edition.signatures).map(
    ({ id, name, kind, higherIsBetter, canRank }) => ({
      ...{ id, name, kind, higherIsBetter, canRank },
      signature: edition.signatures[id],
      scores: scores.map((own) => own[id]),
    }),
  );
  return { metrics, outcomes };
}
