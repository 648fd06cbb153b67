/** What each of a board's outputs would score on a widened, from its stored measurement. It writes nothing. */
import type { Corpus } from "../../../core/analysis/corpus.ts";
import { findMetric } from "../../../core/metrics/registry.ts";
import type { Measurement } from "../../../core/scoring/measurement.ts";
import { createScorer } from "../../../core/scoring/scorer.ts";
import { isFlagged } from "../../../core/scoring/stuffing.ts";
import { standings } from "../../../core/statistics/ranks.ts";
import { createRemeasurer } from "../../../core/variants/remeasure.ts";
import type { WidenedTestSet } from "../../../core/variants/widen.ts";
import { submissions } from "../../../schema/tables/submissions.ts";
import { loadLanguages } from "../../platform/languages.ts";
import { driveRead } from "../../platform/pacing.ts";
import type { Services } from "../../platform/services.ts";
import { among } from "../../platform/storage/database.ts";
import { outputsAtOnce } from "../analysis/fold.ts";
import { loadMeasurement, loadOutcomes } from "../analysis/measurements.ts";
import type { StoredEntry } from "../boards/snapshot.ts";
import { loadLines } from "../submissions/outputs.ts";

/** Of source and references, which stand in for the length of an output. */
const CHARACTERS_AT_ONCE = 4_000_000;

interface Question {
  corpus: Corpus;
  widened: WidenedTestSet;
  entries: readonly StoredEntry[];
  metric: string;
  /** The indices of those in the scope. */
  segments: number[];
}

export interface Forecast {
  score: number | undefined;
  flagged: boolean;
  gained: number;
}

/** Most term metrics need only the outcomes, which are the smaller part. */
async function loadStored(services: Services, folder: string, metric: string): Promise<Measurement> {
  const units = findMetric(metric)?.units;
  if (units && !("derive" in units)) return loadMeasurement(services, folder, metric);
  return { outcomes: await loadOutcomes(services, folder), statistics: new Map() };
}

export async function forecast(
  services: Services,
  { corpus, widened, entries, metric, segments }: Question,
): Promise<{ bySubmission: Map<string, Forecast>; preferred: string[][] }> {
  const { settings } = corpus;
  const languages = await loadLanguages(services, widened.testSet.langs, settings.tokenizer);
  const scorer = createScorer(widened.testSet, languages, settings, { metrics: [metric] });
  const remeasurer = await driveRead(createRemeasurer(widened, languages, settings, { metrics: [metric] }));
  const matchesIn = ({ outcomes }: Measurement): number =>
    segments.reduce((sum, index) => sum + outcomes[index].filter(({ kind }) => kind === "matched").length, 0);

  const results = new Map(entries.map(({ submission, results }) => [submission, results[0]]));
  const { id, folder, stuffingCleared } = submissions;
  const rows = await services.db
    .select({ id, folder, stuffingCleared })
    .from(submissions)
    .where(among(id, [...results.keys()]));
  const width = Math.min(outputsAtOnce(corpus), Math.ceil(CHARACTERS_AT_ONCE / corpus.characters));
  const bySubmission = new Map<string, Forecast>();
  for (let start = 0; start < rows.length; start += width) {
    const outputs = await Promise.all(
      rows.slice(start, start + width).map(async (row) => {
        const measurement = await loadStored(services, results.get(row.id) ?? "", metric);
        return { ...row, measurement, matches: matchesIn(measurement), lines: await loadLines(services, row) };
      }),
    );
    await driveRead(remeasurer.update(outputs));
    for (const { measurement, matches, ...row } of outputs) {
      bySubmission.set(row.id, {
        score: scorer.scores(measurement, segments)[metric],
        flagged: !row.stuffingCleared && isFlagged({ warnings: scorer.warnings(measurement, segments) }),
        gained: matchesIn(measurement) - matches,
      });
    }
  }
  return { bySubmission, preferred: remeasurer.preferred };
}

/** `sign` turns a score into a merit. */
export function ranksOf(forecasts: Map<string, Omit<Forecast, "gained">>, sign: number): Map<string, number> {
  const ranked = [...forecasts].flatMap(([id, { score, flagged }]) =>
    score === undefined || flagged ? [] : { id, merit: sign * score },
  );
  const places = standings({ merits: ranked.map(({ merit }) => merit), differ: () => false });
  return new Map(ranked.map(({ id }, index) => [id, places[index].rank]));
}
