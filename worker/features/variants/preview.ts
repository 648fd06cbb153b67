import { foldedKey } from "../../../core/language/language.ts";
import { findMetric } from "../../../core/metrics/registry.ts";
import { withVariants } from "../../../core/variants/widen.ts";
import type { PreviewRequest, VariantPreview } from "../../../schema/api/variants.ts";
import type { Board } from "../../../schema/tables/boards.ts";
import { boardOf } from "../../model/boards.ts";
import { drawHoldout, holdoutOf } from "../../model/holdout.ts";
import { visibilityOf } from "../../model/policy.ts";
import type { ApiContext } from "../../model/router.ts";
import { newestEdition } from "../../model/test-sets.ts";
import { ApiError } from "../../platform/errors.ts";
import { chooseOfKind, loadBoardView, signOf } from "../boards/board-view.ts";
import { byName, ranksOf, viewLeaderboard } from "../boards/ranking.ts";
import { versionToRescore } from "../scoring/editions.ts";
import { viewVariant, withChoice } from "./choice.ts";
import { forecast } from "./forecast.ts";

/** A preview builds on the stored measurements, which must be those that a re-score would make. */
async function requireUpToDate({ var: { services, task, set } }: ApiContext, board: Board): Promise<void> {
  if (await versionToRescore(services.db, task, set)) {
    throw new ApiError(409, "rescore_needed", "This test set's scores are out of date. Re-score it, then preview.");
  }
  if (board.folder && board.editionId !== (await newestEdition(services.db, set)).id) {
    throw new ApiError(409, "rescoring", "This board is still being re-scored. Try again shortly.");
  }
}

/** One board as it is, and as it would be with the variants. */
export function previewVariants(c: ApiContext, request: PreviewRequest): Promise<VariantPreview> {
  const { services, actor, task, set } = c.var;
  const board = boardOf(set.boards, request.condition ?? set.boards[0].condition);
  return withChoice(c, request, async ({ version, corpus, variants }) => {
    const widened = withVariants(corpus.testSet, variants);
    await requireUpToDate(c, board);
    const boardView = await loadBoardView(
      services,
      task,
      board,
      visibilityOf(actor, task, [set], request.scope),
      request.systems,
    );
    const now = viewLeaderboard(boardView, request.metric ?? chooseOfKind(boardView, "term", undefined));
    const { condition, metric, officialMetric, systems, scope } = now;
    // No other metric reads the annotations.
    const metrics = now.metrics.filter((id) => findMetric(id));

    const holdout = holdoutOf(task, set);
    const heldOut = await drawHoldout(corpus.testSet.segments, set.holdoutSeed, scope === "live" ? holdout : 0);
    const segments = [...corpus.testSet.segments.keys()].filter((index) => !heldOut.has(index));
    const shown = new Set(now.entries.map(({ submission }) => submission));
    const entries = boardView.snapshot.entries.filter(({ submission }) => shown.has(submission));
    const { bySubmission, preferred } = await forecast(services, { corpus, widened, entries, metric, segments });
    const ranks = ranksOf(bySubmission, signOf(boardView, metric));
    const place = ({ submission }: { submission: string }): number => ranks.get(submission) ?? entries.length + 1;

    return {
      ...{ version: version.number, condition, metric, officialMetric, metrics, systems, scope, holdout },
      variants: variants.map((variant) => {
        const key = foldedKey(variant.form, set.targetLang);
        const isPreferred = variant.term.places.some(
          ({ segment, occurrence }) => preferred[segment][occurrence] === key,
        );
        return { ...viewVariant(variant), preferred: isPreferred };
      }),
      entries: now.entries
        .map(({ submission, team, system, scores, rank }) => ({
          ...{ submission, team, system },
          gained: bySubmission.get(submission)?.gained ?? 0,
          before: { score: scores[metric] ?? null, rank },
          after: { score: bySubmission.get(submission)?.score ?? null, rank: ranks.get(submission) ?? null },
        }))
        .sort((a, b) => place(a) - place(b) || byName(a, b)),
    };
  });
}
