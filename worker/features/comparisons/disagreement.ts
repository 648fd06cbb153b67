import { kendallTau, reversals, standings, unbeaten } from "../../../core/statistics/ranks.ts";
import type { Agreement, Disagreement, DisagreementQuery } from "../../../schema/api/comparisons.ts";
import { shownNumber } from "../access/policy.ts";
import { chooseOfKind, signOf } from "../boards/metric-choice.ts";
import { byName, canBeRanked, orderingOf, type Row, viewRows } from "../boards/ranking.ts";
import { descriptionsOf, metricsOf } from "../boards/snapshot.ts";
import type { Viewing } from "../boards/viewing.ts";

function rankedByBoth(rows: Row[], first: string, second: string): Row[] {
  return rows.filter((row) => canBeRanked(row, first) && canBeRanked(row, second));
}

function shownTau(viewing: Viewing, rows: Row[], first: string, second: string): number | null {
  const merits = (metric: string): number[] => {
    const sign = signOf(viewing, metric);
    return rows.map(({ entry }) => sign * entry.scores[metric]);
  };
  const tau = kendallTau(merits(first), merits(second));
  return tau === null ? null : shownNumber(viewing.sight, tau);
}

export function viewDisagreement(viewing: Viewing, query: DisagreementQuery): Disagreement {
  const generic = chooseOfKind(viewing, "generic", query.generic);
  const term = chooseOfKind(viewing, "term", query.term);
  const all = viewRows(viewing);
  const rows = rankedByBoth(all, generic, term);
  const byGeneric = orderingOf(viewing, rows, generic);
  const byTerm = orderingOf(viewing, rows, term);
  const genericStandings = standings(byGeneric);
  const termStandings = standings(byTerm);
  const isUnbeaten = unbeaten(byGeneric.merits, byTerm.merits);
  return {
    condition: viewing.condition,
    generic,
    term,
    externalMetrics: descriptionsOf(viewing.snapshot),
    pending: all
      .filter(({ entry }) => entry.pending.some((id) => id === generic || id === term))
      .map(({ entry: { submission, team, system } }) => ({ submission, team, system }))
      .sort(byName),
    kendallTau: shownTau(viewing, rows, generic, term),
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
    reversals: reversals(byGeneric, byTerm)
      .map(({ firstWinner, secondWinner, significant }) => ({
        genericWinner: rows[firstWinner].entry.submission,
        termWinner: rows[secondWinner].entry.submission,
        significant,
      }))
      .sort((a, b) => Number(b.significant) - Number(a.significant)),
  };
}

export function viewAgreement(viewing: Viewing): Agreement {
  const metrics = metricsOf(viewing.snapshot);
  const rows = viewRows(viewing);
  const triangle = metrics.map((first, index) =>
    metrics.slice(0, index + 1).map((second) => shownTau(viewing, rankedByBoth(rows, first, second), first, second)),
  );
  return {
    condition: viewing.condition,
    metrics,
    externalMetrics: descriptionsOf(viewing.snapshot),
    kendallTau: metrics.map((_, a) => metrics.map((_, b) => triangle[Math.max(a, b)][Math.min(a, b)])),
  };
}
