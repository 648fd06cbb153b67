/** How far two metrics agree on the order of a board's systems, and where they do not. */

import { kendallTau, type Reversal, reversals, standings, unbeaten } from "../../../core/statistics/ranks.ts";
import type { Agreement, Disagreement, DisagreementQuery } from "../../../schema/api/comparisons.ts";
import { shownNumber } from "../../model/policy.ts";
import { type BoardView, chooseOfKind, signOf } from "../boards/board-view.ts";
import { byName, canBeRanked, orderingOf, type Row, viewRows } from "../boards/ranking.ts";
import { descriptionsOf, metricsOf } from "../boards/snapshot.ts";

function rankedByBoth(rows: Row[], first: string, second: string): Row[] {
  return rows.filter((row) => canBeRanked(row, first) && canBeRanked(row, second));
}

function shownTau(boardView: BoardView, rows: Row[], first: string, second: string): number | null {
  const merits = (metric: string): number[] => {
    const sign = signOf(boardView, metric);
    return rows.map(({ entry }) => sign * entry.scores[metric]);
  };
  const tau = kendallTau(merits(first), merits(second));
  return tau === null ? null : shownNumber(boardView.visibility, tau);
}

export function viewDisagreement(boardView: BoardView, query: DisagreementQuery): Disagreement {
  const generic = chooseOfKind(boardView, "generic", query.generic);
  const term = chooseOfKind(boardView, "term", query.term);
  const all = viewRows(boardView);
  const rows = rankedByBoth(all, generic, term);
  const byGeneric = orderingOf(boardView, rows, generic);
  const byTerm = orderingOf(boardView, rows, term);
  const genericStandings = standings(byGeneric);
  const termStandings = standings(byTerm);
  const isUnbeaten = unbeaten(byGeneric.merits, byTerm.merits);
  const shifts = rows.map((_, index) => termStandings[index].rank - genericStandings[index].rank);
  const placesApart = ({ firstWinner, secondWinner }: Reversal): number => shifts[firstWinner] - shifts[secondWinner];
  const reversed = reversals(byGeneric, byTerm);
  return {
    condition: boardView.condition,
    generic,
    term,
    externalMetrics: descriptionsOf(boardView.snapshot),
    pending: all
      .filter(({ entry }) => entry.pending.some((id) => id === generic || id === term))
      .map(({ entry: { submission, team, system } }) => ({ submission, team, system }))
      .sort(byName),
    kendallTau: shownTau(boardView, rows, generic, term),
    systems: rows
      .map(({ entry: { submission, team, system, scores, intervals } }, index) => ({
        submission,
        team,
        system,
        genericScore: scores[generic],
        genericInterval: intervals[generic] ?? null,
        genericRank: genericStandings[index].rank,
        termScore: scores[term],
        termInterval: intervals[term] ?? null,
        termRank: termStandings[index].rank,
        unbeaten: isUnbeaten[index],
      }))
      .sort((a, b) => a.termRank - b.termRank || a.genericRank - b.genericRank),
    counts: { reversals: reversed.length, significant: reversed.filter(({ significant }) => significant).length },
    reversals: reversed
      .sort((a, b) => Number(b.significant) - Number(a.significant) || placesApart(b) - placesApart(a))
      .slice(0, query.limit)
      .map(({ firstWinner, secondWinner, significant }) => ({
        genericWinner: rows[firstWinner].entry.submission,
        termWinner: rows[secondWinner].entry.submission,
        significant,
      })),
  };
}

export function viewAgreement(boardView: BoardView): Agreement {
  const metrics = metricsOf(boardView.snapshot);
  const rows = viewRows(boardView);
  const triangle = metrics.map((first, index) =>
    metrics.slice(0, index + 1).map((second) => shownTau(boardView, rankedByBoth(rows, first, second), first, second)),
  );
  return {
    condition: boardView.condition,
    metrics,
    externalMetrics: descriptionsOf(boardView.snapshot),
    kendallTau: metrics.map((_, a) => metrics.map((_, b) => triangle[Math.max(a, b)][Math.min(a, b)])),
  };
}
