/**
 * Forecasts how each board would move on a new version. References may differ, so every output is measured anew, on one
 * metric.
 */

import type { TestSet } from "../../../core/base/test-set.ts";
import { outlineOf } from "../../../core/metrics/outline.ts";
import { findMetric, USUAL_METRICS } from "../../../core/metrics/registry.ts";
import { createStreamingScorer, type StreamingScorer } from "../../../core/scoring/scorer.ts";
import type { BoardForecast, ImportReport } from "../../../schema/api/test-sets.ts";
import { submissions } from "../../../schema/tables/submissions.ts";
import { CLEARANCE, standingFlags } from "../../model/flags.ts";
import { drawHoldout, holdoutOf } from "../../model/holdout.ts";
import { visibilityOf } from "../../model/policy.ts";
import type { ApiContext } from "../../model/router.ts";
import type { Services } from "../../model/services.ts";
import { officialMetric } from "../../model/tasks.ts";
import type { LoadedTestSet } from "../../model/test-sets.ts";
import { among } from "../../platform/database.ts";
import { loadLanguages } from "../../platform/languages.ts";
import { loadBoardView } from "../boards/board-view.ts";
import { byName, type ForecastScore, ranksOf, viewLeaderboard } from "../boards/ranking.ts";
import { declaredFor } from "../external-metrics/declarations.ts";
import { measureOutputs, outputsPerPass } from "../scoring/measure.ts";

/** This counts the first reference's characters, or else the source's, which stand in for the length of an output. */
const MOST_CHARACTERS = 100_000_000;
/** Each output costs a read from R2, and a request may make only so many. */
const MOST_OUTPUTS = 800;

interface Scoring {
  testSet: TestSet;
  scorer: StreamingScorer;
  metric: string;
  /** The indices of the segments in the scope. */
  segments: number[];
  outputsAtOnce: number;
}

async function scoreOutputs(
  services: Services,
  ids: string[],
  { testSet, scorer, metric, segments, outputsAtOnce }: Scoring,
): Promise<Map<string, ForecastScore>> {
  const { id, folder } = submissions;
  const rows = await services.db
    .select({ id, folder, ...CLEARANCE })
    .from(submissions)
    .where(among(id, ids));
  const forecasts = new Map<string, ForecastScore>();
  async function score(some: typeof rows): Promise<void> {
    const measurements = await measureOutputs(services, scorer, testSet.segments, some);
    for (const [index, measurement] of measurements.entries()) {
      forecasts.set(some[index].id, {
        score: scorer.scores(measurement, segments)[metric],
        flagged: standingFlags(scorer.warnings(measurement), some[index]).length > 0,
      });
    }
  }
  for (let start = 0; start < rows.length; start += outputsAtOnce)
    await score(rows.slice(start, start + outputsAtOnce));
  return forecasts;
}

export async function forecastBoards(
  { var: { services, actor, task } }: ApiContext,
  set: LoadedTestSet,
  testSet: TestSet,
  { settings, signatures }: ImportReport,
): Promise<BoardForecast[]> {
  const visibility = visibilityOf(actor, task, [set]);
  const share = visibility.scope === "live" ? holdoutOf(task, set) : 0;
  const heldOut = await drawHoldout(testSet.segments, set.holdoutSeed, share);
  const segments = [...testSet.segments.keys()].filter((index) => !heldOut.has(index));
  const chosen = officialMetric(task, set.track);
  // An external metric cannot be forecast, so the usual one of its kind stands in for it, before and after.
  const external = findMetric(chosen)
    ? undefined
    : (await declaredFor(services.db, set)).find(({ slug }) => slug === chosen);
  const official = external ? USUAL_METRICS[external.kind] : chosen;
  // A board falls back on a generic metric where the segments that it counts have no term.
  const isDue = findMetric(official)?.kind !== "term" || segments.some((index) => testSet.segments[index].terms.length);
  const fallback = USUAL_METRICS.generic in signatures ? USUAL_METRICS.generic : USUAL_METRICS.term;
  const metric = official in signatures && isDue ? official : fallback;
  const outline = outlineOf(testSet);
  const languages = await loadLanguages(services, testSet.langs, settings.tokenizer);
  const options = { metrics: [metric], explainable: true, live: segments };
  const scorer = createStreamingScorer({ outline, languages, settings }, options);
  const characters = testSet.segments.reduce(
    (sum, { source, references }) => sum + (references.at(0) ?? source).length,
    1,
  );
  const scoring = { testSet, scorer, metric, segments, outputsAtOnce: outputsPerPass(outline) };

  let room = Math.min(MOST_OUTPUTS, MOST_CHARACTERS / characters);
  const forecasts: BoardForecast[] = [];
  for (const board of set.boards) {
    const boardView = await loadBoardView(services, task, board, visibility, "all");
    const now = viewLeaderboard({ ...boardView, trackMetric: official });
    const isComplete = now.entries.length <= room;
    const shown = isComplete ? now.entries : [];
    room -= shown.length;
    const scores = await scoreOutputs(
      services,
      shown.map(({ submission }) => submission),
      scoring,
    );
    const ranks = ranksOf(scores, findMetric(metric)?.higherIsBetter ? 1 : -1);
    const entries = shown.map(({ submission, team, system, rank, scores: current }) => ({
      ...{ submission, team, system },
      before: { score: current[now.metric] ?? null, rank },
      after: { score: scores.get(submission)?.score ?? null, rank: ranks.get(submission) ?? null },
    }));
    const place = ({ after }: (typeof entries)[number]): number => after.rank ?? entries.length + 1;
    forecasts.push({
      condition: board.condition,
      scope: heldOut.size > 0 ? "live" : "final",
      metric: { before: now.metric, after: metric },
      isComplete,
      entries: entries.sort((a, b) => place(a) - place(b) || byName(a, b)),
    });
  }
  return forecasts;
}
