import { isFlagged } from "../../../core/flags/flags.ts";
import { type Ordering, standings } from "../../../core/statistics/ranks.ts";
import type { EditionView, Entry, Leaderboard, Overall, Ranking } from "../../../schema/api/boards.ts";
import { inScope } from "../../../schema/tables/summary.ts";
import { shownArrival, shownNames, shownResult, shownScores, type Visibility } from "../../model/policy.ts";
import { type BoardView, chooseMetric, requireRankingMetric, signOf } from "./board-view.ts";
import { withSignatures } from "./extra-metrics.ts";
import { descriptionsOf, metricsOf, PairSet, type Snapshot, type StoredEntry } from "./snapshot.ts";

export interface Row {
  /** This is the index in the snapshot's entries. */
  index: number;
  entry: Entry;
}

export function viewEntry(stored: StoredEntry, visibility: Visibility): Entry {
  const { submission, primary, baseline, arrivedAt, teamId, summary, pending = [] } = stored;
  return {
    submission,
    ...shownNames(visibility, stored),
    primary,
    baseline,
    own: teamId === visibility.ownTeamId,
    arrivedAt: shownArrival(visibility, stored, arrivedAt),
    rank: null,
    rankRange: null,
    pending,
    ...shownResult(visibility, summary, teamId),
  };
}

/** A snapshot is in the order of arrival, which must not show under pseudonyms. */
export function viewRows({ snapshot, visibility, systems }: BoardView): Row[] {
  const rows = snapshot.entries.flatMap((stored, index) =>
    systems === "primary" && !stored.primary ? [] : { index, entry: viewEntry(stored, visibility) },
  );
  return visibility.pseudonyms ? rows.sort((a, b) => byName(a.entry, b.entry)) : rows;
}

export function canBeRanked({ entry }: Row, metric: string): boolean {
  return metric in entry.scores && !isFlagged(entry);
}

export function orderingOf(boardView: BoardView, rows: Row[], metric: string): Ordering {
  const { snapshot, visibility } = boardView;
  const sign = signOf(boardView, metric);
  const pairs = PairSet.unpack(inScope(snapshot.differences, visibility.scope)[metric]);
  return {
    merits: rows.map(({ entry }) => sign * entry.scores[metric]),
    differ: (a, b) => pairs.has(rows[a].index, rows[b].index),
  };
}

const collator = new Intl.Collator("en");
export const byName = (a: Pick<Entry, "team" | "system">, b: Pick<Entry, "team" | "system">): number =>
  collator.compare(a.system, b.system) || collator.compare(a.team, b.team);

function rank(boardView: BoardView, asked: string | undefined): Ranking {
  const { snapshot, visibility, condition, systems = "all" } = boardView;
  const officialMetric = requireRankingMetric(boardView);
  const metric = chooseMetric(boardView, asked, [officialMetric]);
  const rows = viewRows(boardView);
  const ranked = rows.filter((row) => canBeRanked(row, metric));
  for (const [index, standing] of standings(orderingOf(boardView, ranked, metric)).entries()) {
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
    scope: snapshot.references.live ? visibility.scope : "final",
    blind: visibility.blind,
    entries: rows.map(({ entry }) => entry).sort((a, b) => place(a) - place(b) || byName(a, b)),
  };
}

export function viewEditions({ bases, extraMetrics = [] }: Snapshot): EditionView[] {
  return bases.map((edition) => ({ ...edition, signatures: withSignatures(edition.signatures, extraMetrics) }));
}

export function viewLeaderboard(boardView: BoardView, metric?: string): Leaderboard {
  const { snapshot, visibility } = boardView;
  return {
    ...viewEditions(snapshot)[0],
    ...rank(boardView, metric),
    late: snapshot.late.map((stored) => viewEntry(stored, visibility)).sort(byName),
    references: shownScores(visibility, inScope(snapshot.references, visibility.scope)),
    absent: snapshot.absent,
  };
}

export function viewOverall(boardView: BoardView, metric?: string): Overall {
  const { snapshot, visibility } = boardView;
  const incomplete = snapshot.incomplete.map((stored) => {
    const { team, system } = shownNames(visibility, stored);
    return { team, system, missing: stored.missing };
  });
  return {
    ...snapshot.grouping,
    ...rank(boardView, metric),
    testSets: viewEditions(snapshot),
    incomplete: incomplete.sort(byName),
  };
}

/** What a submission would score after a change that is not made yet. */
export interface ForecastScore {
  score: number | undefined;
  flagged: boolean;
}

/** Ranks forecast scores, by submission. `sign` is 1 where a higher score is better, and otherwise -1. */
export function ranksOf(forecasts: Map<string, ForecastScore>, sign: number): Map<string, number> {
  const ranked = [...forecasts].flatMap(([id, { score, flagged }]) =>
    score === undefined || flagged ? [] : { id, merit: sign * score },
  );
  const places = standings({ merits: ranked.map(({ merit }) => merit), differ: () => false });
  return new Map(ranked.map(({ id }, index) => [id, places[index].rank]));
}
