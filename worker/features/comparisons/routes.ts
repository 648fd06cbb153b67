import { createRoute } from "@hono/zod-openapi";
import { flagsIn } from "../../../core/flags/flags.ts";
import { ALPHA } from "../../../core/statistics/significance.ts";
import { BoardChoice } from "../../../schema/api/boards.ts";
import {
  Agreement,
  Comparison,
  ComparisonQuery,
  Disagreement,
  DisagreementQuery,
  Effect,
  EffectQuery,
} from "../../../schema/api/comparisons.ts";
import type { MetricDescription } from "../../../schema/api/external-metrics.ts";
import { SetPath } from "../../../schema/api/fields.ts";
import type { ByMetric } from "../../../schema/tables/summary.ts";
import { withClearance } from "../../model/flags.ts";
import {
  shownNumber,
  shownPValue,
  shownSummary,
  type Visibility,
  visibilityOf,
  withholdsScores,
} from "../../model/policy.ts";
import { requireScoredSubmission } from "../../model/results.ts";
import { json, REFUSALS, router, SET } from "../../model/router.ts";
import type { Services } from "../../model/services.ts";
import type { LoadedTestSet } from "../../model/test-sets.ts";
import { ApiError } from "../../platform/errors.ts";
import { callerIsCurrent, chooseBoard, loadBoardView, UNCHANGED } from "../boards/board-view.ts";
import { loadExtras, withExtras } from "../boards/extra-metrics.ts";
import { type Resampled, resamplesOf, testPair } from "../boards/significance.ts";
import { viewAgreement, viewDisagreement } from "./disagreement.ts";
import { loadEffect, targetAmong } from "./effect.ts";

interface Compared extends Resampled {
  editionId: string;
  /** These are the scores that the caller may see. */
  shown: ByMetric<number>;
  pending: string[];
  descriptions: MetricDescription[];
}

async function loadCompared(
  services: Services,
  set: LoadedTestSet,
  visibility: Visibility,
  id: string,
): Promise<Compared> {
  const { submission, board, edition, summary, folder } = await requireScoredSubmission(services, set, visibility, id);
  const extras = await loadExtras(services, { set, board, edition, submissions: [id] });
  const entry = withExtras({ submission: id, folder, summary: withClearance(summary, submission) }, extras);
  const { scores, warnings } = shownSummary(visibility, entry.summary);
  if (withholdsScores(visibility, flagsIn(warnings))) {
    throw new ApiError(
      403,
      "flagged",
      `The submission ${id} is flagged, and shows no scores until the organiser clears it.`,
    );
  }
  return {
    shown: scores,
    editionId: edition.id,
    summary: entry.summary,
    resamples: await resamplesOf(services, entry),
    pending: entry.pending ?? [],
    descriptions: extras.map(({ description }) => description),
  };
}

/** Tests two submissions against each other, from their stored resamples. */
export async function compare(
  services: Services,
  set: LoadedTestSet,
  visibility: Visibility,
  ids: { a: string; b: string },
): Promise<Comparison> {
  if (visibility.blind) throw new ApiError(403, "blind", "Scores stay hidden until the close.");
  const [a, b] = await Promise.all([ids.a, ids.b].map((id) => loadCompared(services, set, visibility, id)));
  if (a.editionId !== b.editionId) {
    throw new ApiError(409, "rescoring", "One of these two boards is still being re-scored. Try again shortly.");
  }
  const metrics: Comparison["metrics"] = {};
  for (const [id, p] of Object.entries(testPair(a, b, visibility.scope))) {
    if (!(id in a.shown && id in b.shown)) continue;
    metrics[id] = {
      a: a.shown[id],
      b: b.shown[id],
      difference: shownNumber(visibility, a.shown[id] - b.shown[id]),
      p: shownPValue(visibility, p),
      significant: p < ALPHA,
    };
  }
  const pending = [...new Set([...a.pending, ...b.pending])];
  return { a: ids.a, b: ids.b, metrics, pending, externalMetrics: a.descriptions };
}

export const comparisonRoutes = router()
  .openapi(
    createRoute({
      method: "get",
      path: `${SET}/disagreement`,
      summary: "See where a generic metric and a term metric order the systems differently",
      request: { params: SetPath, query: DisagreementQuery },
      responses: { 200: json(Disagreement, "The disagreement"), ...UNCHANGED, ...REFUSALS },
    }),
    async (c) => {
      const query = c.req.valid("query");
      const { board, visibility } = chooseBoard(c, query);
      if (await callerIsCurrent(c, [board], visibility)) return c.body(null, 304);
      return c.json(
        viewDisagreement(await loadBoardView(c.var.services, c.var.task, board, visibility, query.systems), query),
        200,
      );
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${SET}/agreement`,
      summary: "See how far each two metrics agree on the order of the systems",
      request: { params: SetPath, query: BoardChoice },
      responses: { 200: json(Agreement, "The matrix of Kendall's τ"), ...UNCHANGED, ...REFUSALS },
    }),
    async (c) => {
      const query = c.req.valid("query");
      const { board, visibility } = chooseBoard(c, query);
      if (await callerIsCurrent(c, [board], visibility)) return c.body(null, 304);
      return c.json(
        viewAgreement(await loadBoardView(c.var.services, c.var.task, board, visibility, query.systems)),
        200,
      );
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${SET}/effect`,
      summary: "See what each system gains from being given the terms",
      request: { params: SetPath, query: EffectQuery },
      responses: { 200: json(Effect, "Each system's scores and gains"), ...UNCHANGED, ...REFUSALS },
    }),
    async (c) => {
      const { services, actor, task, set } = c.var;
      const query = c.req.valid("query");
      const target = targetAmong(set.boards, query.to);
      const visibility = visibilityOf(actor, task, [set], query.scope);
      if (await callerIsCurrent(c, set.boards, visibility)) return c.body(null, 304);
      const boards = [target, ...set.boards.filter((other) => other !== target)];
      return c.json(await loadEffect(services, task, boards, visibility, query), 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${SET}/comparison`,
      summary: "Test the differences between two submissions",
      request: { params: SetPath, query: ComparisonQuery },
      responses: { 200: json(Comparison, "Each difference, with its p-value"), ...REFUSALS },
    }),
    async (c) => {
      const { services, actor, task, set } = c.var;
      const query = c.req.valid("query");
      return c.json(await compare(services, set, visibilityOf(actor, task, [set], query.scope), query), 200);
    },
  );
