/** What each system gains from one condition to another. All conditions share their resamples, so the test is paired. */

import { isFlagged } from "../../../core/flags/flags.ts";
import { ALPHA } from "../../../core/statistics/significance.ts";
import type { Effect, EffectQuery } from "../../../schema/api/comparisons.ts";
import type { Board } from "../../../schema/tables/boards.ts";
import type { ByMetric, Scope } from "../../../schema/tables/summary.ts";
import { boardOf } from "../../model/boards.ts";
import { shownNames, shownNumber, shownPValue, type Visibility } from "../../model/policy.ts";
import type { Services } from "../../model/services.ts";
import type { LoadedTask } from "../../model/tasks.ts";
import { Cache } from "../../platform/cache.ts";
import { ApiError } from "../../platform/errors.ts";
import { type BoardView, chooseOfKind, loadBoardView, signOf, usualMetric } from "../boards/board-view.ts";
import { byName, viewEntry } from "../boards/ranking.ts";
import { resamplesOf, resultsKey, testPair } from "../boards/significance.ts";
import { descriptionsOf, type StoredEntry } from "../boards/snapshot.ts";

type Result = Effect["systems"][number]["results"][number];

interface EntryInCondition {
  condition: string;
  stored: StoredEntry;
}

/** The resamples of this many systems are held at once. */
const BLOCK = 8;

/** Results never change, so a pair that was tested needs no second read of its resamples. */
const tested = new Cache<ByMetric<number>>((pValues) => 60 * Object.keys(pValues).length);

/** Finds the board that gains are measured to: that of the condition asked for, or of `proper`, or else the first. */
export function targetAmong(boards: Board[], to: string | undefined): Board {
  return boardOf(boards, to ?? (boards.find(({ condition }) => condition === "proper") ?? boards[0]).condition);
}

function pValuesOf(services: Services, pair: StoredEntry[], scope: Scope): Promise<ByMetric<number>> {
  return tested.getOrLoad([scope, ...pair.map(resultsKey)].join(" "), async () => {
    const [a, b] = await Promise.all(
      pair.map(async (entry) => ({ summary: entry.summary, resamples: await resamplesOf(services, entry) })),
    );
    return testPair(a, b, scope);
  });
}

function viewResult({ condition, stored }: EntryInCondition, visibility: Visibility, metrics: string[]): Result {
  const entry = viewEntry(stored, visibility);
  const scores = Object.fromEntries(Object.entries(entry.scores).filter(([id]) => metrics.includes(id)));
  const pending = entry.pending.filter((id) => metrics.includes(id));
  return { condition, submission: entry.submission, flagged: isFlagged(entry), scores, pending, gains: {} };
}

async function viewResults(
  services: Services,
  target: BoardView,
  own: EntryInCondition[],
  metrics: string[],
): Promise<Result[]> {
  const { visibility } = target;
  const results = own.map((entry) => viewResult(entry, visibility, metrics));
  const end = results.findIndex(({ condition, flagged }) => condition === target.condition && !flagged);
  if (end < 0) return results;
  for (const [start, { scores, gains, flagged }] of results.entries()) {
    const shared = metrics.filter((id) => id in scores && id in results[end].scores);
    if (start === end || flagged || shared.length === 0) continue;
    const pValues = await pValuesOf(services, [own[end].stored, own[start].stored], visibility.scope);
    for (const id of shared) {
      gains[id] = {
        gain: shownNumber(visibility, signOf(target, id) * (results[end].scores[id] - scores[id])),
        p: id in pValues ? shownPValue(visibility, pValues[id]) : null,
        significant: pValues[id] < ALPHA,
      };
    }
  }
  return results;
}

function requireOneEdition(boardViews: BoardView[]): void {
  const filled = boardViews.filter(({ snapshot }) => snapshot.entries.length > 0);
  if (new Set(filled.map(({ snapshot }) => JSON.stringify(snapshot.bases))).size > 1) {
    throw new ApiError(409, "rescoring", "Some of these boards are still being re-scored. Try again shortly.");
  }
}

/** `boards` are those of one test set, or overall boards across the same test sets. The target comes first. */
export async function loadEffect(
  services: Services,
  task: LoadedTask,
  boards: Board[],
  visibility: Visibility,
  query: EffectQuery,
): Promise<Effect> {
  const boardViews = await Promise.all(
    boards.map((board) => loadBoardView(services, task, board, visibility, query.systems)),
  );
  const [target, ...others] = boardViews;
  requireOneEdition(boardViews);
  const generic = query.generic ? chooseOfKind(target, "generic", query.generic) : usualMetric(target, "generic");
  const term = query.term || usualMetric(target, "term") ? chooseOfKind(target, "term", query.term) : null;
  const metrics = [term, generic].filter((id) => id !== null);

  const entries = boardViews.flatMap(({ condition, snapshot }) =>
    snapshot.entries.map((stored) => ({ condition, stored })),
  );
  // A team's latest system can differ from board to board, so the target's board says which one is primary.
  const chosen = [...Map.groupBy(entries, ({ stored }) => stored.systemId).values()].filter(
    ([first]) => query.systems !== "primary" || (first.condition === target.condition && first.stored.primary),
  );
  const systems: Effect["systems"] = [];
  for (let start = 0; start < chosen.length; start += BLOCK) {
    const block = chosen.slice(start, start + BLOCK).map(async (own) => {
      const { team, system } = shownNames(target.visibility, own[0].stored);
      return { team, system, results: await viewResults(services, target, own, metrics) };
    });
    systems.push(...(await Promise.all(block)));
  }
  const from = others.map(({ condition }) => condition);
  const externalMetrics = descriptionsOf(target.snapshot);
  return { to: target.condition, from, generic, term, externalMetrics, systems: systems.sort(byName) };
}
