/** A snapshot as one caller sees it. Ranks follow from the numbers that are shown, so a reader can check them. */

import { USUAL_METRICS } from "../../../core/metrics/registry.ts";
import { isFlagged } from "../../../core/scoring/stuffing.ts";
import { type Ordering, standings } from "../../../core/statistics/ranks.ts";
import type { Basis, Entry, Leaderboard, Overall, Ranking } from "../../../schema/api/boards.ts";
import { inScope } from "../../../schema/summary.ts";
import { type Sight, shownArrival, shownNames, shownResult, shownScores } from "../access/policy.ts";
import { withSignatures } from "./extras.ts";
import { chooseMetric, signOf } from "./metric-choice.ts";
import { PairSet } from "./pair-set.ts";
import { descriptionsOf, metricsOf, type Snapshot, type StoredEntry } from "./snapshot.ts";
import type { Viewing } from "./viewing.ts";

export interface Row {
  /** In the snapshot's entries. */
  index: number;
  entry: Entry;
}

export function viewEntry(stored: StoredEntry, sight: Sight): Entry {
  const { submission, primary, baseline, arrivedAt, teamId, summary, pending = [] } = stored;
  return {
    submission,
    ...shownNames(sight, stored),
    primary,
    baseline,
    own: teamId === sight.ownTeamId,
    arrivedAt: shownArrival(sight, stored, arrivedAt),
    rank: null,
    rankRange: null,
    pending,
    ...shownResult(sight, summary, teamId),
  };
}

/** A snapshot is in the order of arrival, which must not show under pseudonyms. */
export function viewRows({ snapshot, sight, systems }: Viewing): Row[] {
  const rows = snapshot.entries.flatMap((stored, index) =>
    systems === "primary" && !stored.primary ? [] : { index, entry: viewEntry(stored, sight) },
  );
  return sight.pseudonyms ? rows.sort((a, b) => byName(a.entry, b.entry)) : rows;
}

export function canBeRanked({ entry }: Row, metric: string): boolean {
  return metric in entry.scores && !isFlagged(entry);
}

export function orderingOf(viewing: Viewing, rows: Row[], metric: string): Ordering {
  const { snapshot, sight } = viewing;
  const sign = signOf(viewing, metric);
  const pairs = PairSet.unpack(inScope(snapshot.differences, sight.scope)[metric]);
  return {
    merits: rows.map(({ entry }) => sign * entry.scores[metric]),
    differ: (a, b) => pairs.has(rows[a].index, rows[b].index),
  };
}

const collator = new Intl.Collator("en");
export const byName = (a: Pick<Entry, "team" | "system">, b: Pick<Entry, "team" | "system">): number =>
  collator.compare(a.system, b.system) || collator.compare(a.team, b.team);

function rank(viewing: Viewing, asked: string | undefined): Ranking {
  const { snapshot, sight, condition, taskMetric, systems = "all" } = viewing;
  const officialMetric = chooseMetric(viewing, undefined, [taskMetric, USUAL_METRICS.generic]);
  const metric = chooseMetric(viewing, asked, [officialMetric]);
  const rows = viewRows(viewing);
  const ranked = rows.filter((row) => canBeRanked(row, metric));
  for (const [index, standing] of standings(orderingOf(viewing, ranked, metric)).entries()) {
    Object.assign(ranked[index].entry, { rank: standing.rank, rankRange: standing.range });
  }
  const place = ({ rank }: Entry): number => rank ?? rows.length + 1;
  return {
    condition,
    metric,
    officialMetric,
    metrics: metricsOf(snapshot),
    externalMetrics: descriptionsOf(snapshot),
    systems,
    scope: snapshot.references.live ? sight.scope : "final",
    blind: sight.blind,
    entries: rows.map(({ entry }) => entry).sort((a, b) => place(a) - place(b) || byName(a, b)),
  };
}

function viewBases({ bases, extraMetrics = [] }: Snapshot): Basis[] {
  return bases.map((basis) => ({ ...basis, signatures: withSignatures(basis.signatures, extraMetrics) }));
}

export function viewLeaderboard(viewing: Viewing, metric?: string): Leaderboard {
  const { snapshot, sight } = viewing;
  return {
    ...viewBases(snapshot)[0],
    ...rank(viewing, metric),
    late: snapshot.late.map((stored) => viewEntry(stored, sight)).sort(byName),
    references: shownScores(sight, inScope(snapshot.references, sight.scope)),
    absent: snapshot.absent,
  };
}

export function viewOverall(viewing: Viewing, metric?: string): Overall {
  const { snapshot, sight } = viewing;
  const incomplete = snapshot.incomplete.map((stored) => {
    const { team, system } = shownNames(sight, stored);
    return { team, system, missing: stored.missing };
  });
  return { ...rank(viewing, metric), testSets: viewBases(snapshot), incomplete: incomplete.sort(byName) };
}
