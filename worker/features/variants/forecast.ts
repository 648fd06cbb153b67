import type { Corpus } from "../../../core/analysis/corpus.ts";
import { findMetric } from "../../../core/metrics/registry.ts";
import type { Measurement } from "../../../core/scoring/measurement.ts";
import { createScorer } from "../../../core/scoring/scorer.ts";
import { isFlagged } from "../../../core/scoring/stuffing.ts";
import { createRemeasurer } from "../../../core/variants/remeasure.ts";
import type { WidenedTestSet } from "../../../core/variants/widen.ts";
import { submissions } from "../../../schema/tables/submissions.ts";
import { loadLines } from "../../model/output-files.ts";
import type { Services } from "../../model/services.ts";
import { among } from "../../platform/database.ts";
import { loadLanguages } from "../../platform/languages.ts";
import { driveRead } from "../../platform/pacing.ts";
import { outputsAtOnce } from "../analysis/fold.ts";
import { loadMeasurement, loadOutcomes } from "../analysis/measurements.ts";
import type { ForecastScore } from "../boards/ranking.ts";
import type { StoredEntry } from "../boards/snapshot.ts";

/** What each of a board's outputs would score on a widened, from its stored measurement. It writes nothing. */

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

export interface Forecast extends ForecastScore {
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
