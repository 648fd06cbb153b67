/** Previews what accepting variants or ruling out words would do to a board, from the outputs' stored measurements. */

import type { Corpus } from "../../../core/analysis/corpus.ts";
import { foldedKey } from "../../../core/language/language.ts";
import { findMetric, USUAL_METRICS } from "../../../core/metrics/registry.ts";
import type { Measurement } from "../../../core/scoring/measurement.ts";
import { createScorer } from "../../../core/scoring/scorer.ts";
import { matchersFor } from "../../../core/terms/matcher.ts";
import { createRemeasurer, type PreferredAt } from "../../../core/variants/remeasure.ts";
import { lostInReferences } from "../../../core/variants/rule-out.ts";
import type { AmendedTestSet } from "../../../core/variants/widen.ts";
import type { PreviewRequest, VariantPreview } from "../../../schema/api/variants.ts";
import type { Board } from "../../../schema/tables/boards.ts";
import { submissions } from "../../../schema/tables/submissions.ts";
import { langsOf } from "../../../schema/tables/test-sets.ts";
import { boardOf } from "../../model/boards.ts";
import { CLEARANCE, standingFlags } from "../../model/flags.ts";
import { drawHoldout, holdoutOf } from "../../model/holdout.ts";
import { loadLines } from "../../model/output-files.ts";
import { visibilityOf } from "../../model/policy.ts";
import type { ApiContext } from "../../model/router.ts";
import type { Services } from "../../model/services.ts";
import { newestEdition } from "../../model/test-sets.ts";
import { among } from "../../platform/database.ts";
import { ApiError } from "../../platform/errors.ts";
import { loadLanguages } from "../../platform/languages.ts";
import { driveRead } from "../../platform/pacing.ts";
import { loadMeasurement, outputsAtOnce } from "../analysis/outcomes.ts";
import { chooseOfKind, loadBoardView, signOf } from "../boards/board-view.ts";
import { byName, type ForecastScore, ranksOf, viewLeaderboard } from "../boards/ranking.ts";
import type { StoredEntry } from "../boards/snapshot.ts";
import { versionToRescore } from "../scoring/editions.ts";
import { viewVariant, withChoice } from "./accept.ts";

/** A preview builds on the stored measurements, which must be those that a re-score would make. */
async function requireUpToDate({ var: { services, task, set } }: ApiContext, board: Board): Promise<void> {
  if (await versionToRescore(services.db, task, set)) {
    throw new ApiError(409, "rescore_needed", "This test set's scores are out of date. Re-score it, then preview.");
  }
  if (board.folder && board.editionId !== (await newestEdition(services.db, set)).id) {
    throw new ApiError(409, "rescoring", "This board is still being re-scored. Try again shortly.");
  }
}

/** Gives one board as it is, and as it would be with the choice. */
export function previewVariants(c: ApiContext, request: PreviewRequest): Promise<VariantPreview> {
  const { services, actor, task, set } = c.var;
  const board = boardOf(set.boards, request.condition ?? set.boards[0].condition);
  return withChoice(c, request, async ({ version, corpus, variants, ruledOut, amended }) => {
    await requireUpToDate(c, board);
    const boardView = await loadBoardView(
      services,
      task,
      board,
      visibilityOf(actor, task, [set], request.scope),
      request.systems,
    );
    const usual = request.metric ?? chooseOfKind(boardView, "term", undefined);
    // Only the built-in metrics can be previewed, since external and human scores come from outside.
    const now = viewLeaderboard(boardView, findMetric(usual) ? usual : USUAL_METRICS.term);
    const { condition, metric, officialMetric, systems, scope } = now;
    const metrics = now.metrics.filter((id) => findMetric(id));

    const holdout = holdoutOf(task, set);
    const heldOut = await drawHoldout(corpus.testSet.segments, set.holdoutSeed, scope === "live" ? holdout : 0);
    const segments = [...corpus.testSet.segments.keys()].filter((index) => !heldOut.has(index));
    const shown = new Set(now.entries.map(({ submission }) => submission));
    const entries = boardView.snapshot.entries.filter(({ submission }) => shown.has(submission));
    const { bySubmission, preferred } = await forecast(services, { corpus, amended, entries, metric, segments });
    const ranks = ranksOf(bySubmission, signOf(boardView, metric));
    const place = ({ submission }: { submission: string }): number => ranks.get(submission) ?? entries.length + 1;
    const matchers = matchersFor(corpus.languages, corpus.settings.matching);
    const ruled: VariantPreview["ruledOut"] = [];
    for (const words of ruledOut) {
      const inReferences = await driveRead(lostInReferences(corpus.testSet, amended.testSet, words, matchers));
      ruled.push({ ...viewVariant(words), inReferences });
    }

    return {
      version: version.number,
      condition,
      metric,
      officialMetric,
      metrics,
      systems,
      scope,
      holdout,
      variants: variants.map((variant) => {
        const key = foldedKey(variant.form, langsOf(set).target);
        const isPreferred = preferred.some(
          (each) => each.key === key && corpus.bySegment[each.segment][each.occurrence] === variant.term,
        );
        return { ...viewVariant(variant), preferred: isPreferred };
      }),
      ruledOut: ruled,
      entries: now.entries
        .map(({ submission, team, system, scores, rank }) => ({
          submission,
          team,
          system,
          gained: bySubmission.get(submission)?.gained ?? 0,
          before: { score: scores[metric] ?? null, rank },
          after: { score: bySubmission.get(submission)?.score ?? null, rank: ranks.get(submission) ?? null },
        }))
        .sort((a, b) => place(a) - place(b) || byName(a, b)),
    };
  });
}

/** Outputs of this many characters are held at once. The source and references stand in for an output's length. */
const CHARACTERS_AT_ONCE = 4_000_000;

interface ForecastInput {
  corpus: Corpus;
  amended: AmendedTestSet;
  entries: readonly StoredEntry[];
  metric: string;
  /** These are the indices of the segments in the scope. */
  segments: number[];
}

interface Forecast extends ForecastScore {
  gained: number;
}

async function forecast(
  services: Services,
  { corpus, amended, entries, metric, segments }: ForecastInput,
): Promise<{ bySubmission: Map<string, Forecast>; preferred: PreferredAt[] }> {
  const { settings } = corpus;
  const languages = await loadLanguages(services, amended.testSet.langs, settings.tokenizer);
  const scorer = createScorer(amended.testSet, languages, settings, { metrics: [metric] });
  const remeasurer = await driveRead(createRemeasurer(amended, languages, settings, { metrics: [metric] }));
  const matchesIn = ({ outcomes }: Measurement): number =>
    segments.reduce((sum, index) => sum + outcomes[index].filter(({ kind }) => kind === "matched").length, 0);

  const results = new Map(entries.map(({ submission, results }) => [submission, results[0]]));
  const { id, folder } = submissions;
  const rows = await services.db
    .select({ id, folder, ...CLEARANCE })
    .from(submissions)
    .where(among(id, [...results.keys()]));
  const width = Math.min(outputsAtOnce(corpus), Math.ceil(CHARACTERS_AT_ONCE / corpus.characters));
  const bySubmission = new Map<string, Forecast>();
  for (let start = 0; start < rows.length; start += width) {
    const outputs = await Promise.all(
      rows.slice(start, start + width).map(async (row) => {
        const measurement = await loadMeasurement(services, results.get(row.id) ?? "", metric);
        return { ...row, measurement, matches: matchesIn(measurement), lines: await loadLines(services, row) };
      }),
    );
    await driveRead(remeasurer.overwriteMeasurements(outputs));
    for (const { measurement, matches, ...row } of outputs) {
      bySubmission.set(row.id, {
        score: scorer.scores(measurement, segments)[metric],
        flagged: standingFlags(scorer.warnings(measurement), row).length > 0,
        gained: matchesIn(measurement) - matches,
      });
    }
  }
  return { bySubmission, preferred: remeasurer.preferred };
}
