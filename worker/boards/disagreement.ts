import { findMetric } from "../../core/metrics/registry.ts";
import { kendallTau, reversals, standings } from "../../core/statistics/ranks.ts";
import type { Disagreement, DisagreementQuery } from "../../schema/api/boards.ts";
import { shownNumber } from "../access/policy.ts";
import { ApiError } from "../http/problems.ts";
import { canBeRanked, chooseMetric, orderingOf, type Viewing, viewRows } from "./ranking.ts";

function chooseOfKind(viewing: Viewing, kind: "generic" | "term", asked: string | undefined, fallback: string): string {
  if (asked && findMetric(asked)?.kind !== kind) {
    throw new ApiError(400, "invalid_request", `${kind}: ${asked} is not a ${kind} metric.`);
  }
  return chooseMetric(
    viewing,
    asked,
    [viewing.taskMetric, fallback].filter((id) => findMetric(id)?.kind === kind),
  );
}

export function viewDisagreement(viewing: Viewing, query: DisagreementQuery): Disagreement {
  const generic = chooseOfKind(viewing, "generic", query.generic, "chrfpp");
  const term = chooseOfKind(viewing, "term", query.term, "coterm_flexible");
  const rows = viewRows(viewing).filter((row) => canBeRanked(row, generic) && canBeRanked(row, term));
  const byGeneric = orderingOf(viewing, rows, generic);
  const byTerm = orderingOf(viewing, rows, term);
  const genericStandings = standings(byGeneric);
  const termStandings = standings(byTerm);
  const tau = kendallTau(byGeneric.merits, byTerm.merits);
  return {
    condition: viewing.condition,
    generic,
    term,
    kendallTau: tau === null ? null : shownNumber(viewing.sight, tau),
    systems: rows
      .map(({ entry: { submission, team, system, scores } }, index) => ({
        submission,
        team,
        system,
        genericScore: scores[generic],
        genericRank: genericStandings[index].rank,
        termScore: scores[term],
        termRank: termStandings[index].rank,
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
