import { foldedKey } from "../../../core/language/language.ts";
import { findMetric } from "../../../core/metrics/registry.ts";
import { withVariants } from "../../../core/variants/widen.ts";
import type { PreviewRequest, VariantPreview } from "../../../schema/api/variants.ts";
import type { Board } from "../../../schema/tables/boards.ts";
import { ApiError } from "../../platform/http/problems.ts";
import type { ApiContext } from "../../platform/http/router.ts";
import { sightOf } from "../access/policy.ts";
import { chooseOfKind, signOf } from "../boards/metric-choice.ts";
import { byName, viewLeaderboard } from "../boards/ranking.ts";
import { openViewing } from "../boards/viewing.ts";
import { holdoutOf, newestEdition, versionToRescore } from "../scoring/editions.ts";
import { drawHoldout } from "../test-sets/holdout.ts";
import { boardOf } from "../test-sets/lookup.ts";
import { viewVariant, withChoice } from "./choice.ts";
import { forecast, ranksOf } from "./forecast.ts";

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
    const viewing = await openViewing(
      services,
      task,
      board,
      sightOf(actor, task, [set], request.scope),
      request.systems,
    );
    const now = viewLeaderboard(viewing, request.metric ?? chooseOfKind(viewing, "term", undefined));
    const { condition, metric, officialMetric, systems, scope } = now;
    // No other metric reads the annotations.
    const metrics = now.metrics.filter((id) => findMetric(id));

    const holdout = holdoutOf(task, set);
    const heldOut = await drawHoldout(corpus.testSet.segments, set.holdoutSeed, scope === "live" ? holdout : 0);
    const segments = [...corpus.testSet.segments.keys()].filter((index) => !heldOut.has(index));
    const shown = new Set(now.entries.map(({ submission }) => submission));
    const entries = viewing.snapshot.entries.filter(({ submission }) => shown.has(submission));
    const { bySubmission, preferred } = await forecast(services, { corpus, widened, entries, metric, segments });
    const ranks = ranksOf(bySubmission, signOf(viewing, metric));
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
