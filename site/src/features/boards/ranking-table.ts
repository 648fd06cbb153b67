import { scoreDecimals } from "../../../../core/reports/numbers.ts";
import type { EditionView, Entry, Leaderboard, Overall } from "../../../../worker/api-types.ts";
import type { Column, DataTable } from "../../ui/downloads/data-table.ts";
import type { LabelOf } from "../../ui/wording/metrics.ts";
import { systemLabel } from "../../ui/wording/systems.ts";
import type { Columns } from "./columns.ts";

type Row = DataTable["rows"][number];
type AnyRanking = Leaderboard | Overall;

export const basesOf = (ranking: AnyRanking): EditionView[] => ("testSets" in ranking ? ranking.testSets : [ranking]);

function tableColumns({ shown, places }: Columns, entries: Entry[], labelOf: LabelOf): Column[] {
  const plain = (...ids: string[]): Column[] => ids.map((id) => ({ id }));
  const decimalsOf = (id: string): number =>
    scoreDecimals(
      id,
      entries.map(({ scores }) => scores[id]),
    );
  return [
    { id: "rank", title: "Rank" },
    ...plain("rank_best", "rank_worst"),
    { id: "label", title: "System" },
    ...shown.flatMap((id) => [
      { id, title: labelOf(id).name, decimals: decimalsOf(id) },
      ...plain(`${id}_low`, `${id}_high`),
    ]),
    ...(places ? [{ id: "places_gained", title: "Places gained" }] : []),
    ...plain("status", "team", "system", "submission", "condition", "scope"),
  ];
}

function entryRow(entry: Entry, { shown, places }: Columns): Row {
  const { rank, rankRange, team, system, submission, scores, intervals } = entry;
  const ranks = places?.ranks.get(submission);
  const cells = shown.flatMap((id) => [
    [id, scores[id]],
    [`${id}_low`, intervals[id]?.[0]],
    [`${id}_high`, intervals[id]?.[1]],
  ]);
  return {
    ...{ rank, rank_best: rankRange?.[0], rank_worst: rankRange?.[1], team, system, submission },
    ...Object.fromEntries(cells),
    places_gained: ranks && ranks.generic - ranks.term,
  };
}

function caption(source: string, ranking: AnyRanking, { places }: Columns, labelOf: LabelOf): string {
  const { metric, systems, scope } = ranking;
  const name = (id: string): string => labelOf(id).name;
  const versions = basesOf(ranking).map(({ testSet, version }) => `${testSet} version ${version}`);
  return [
    `${source} (${versions.join(", ")}).`,
    `${systems === "primary" ? "Primary" : "All"} systems, ranked by ${name(metric)}.`,
    scope === "live" && "Live scores, without the held-out segments.",
    places && `Places are gained from ${name(places.pair.generic)} to ${name(places.pair.term)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** A mean over test sets has a signature for each of them. */
function signaturesOf(bases: EditionView[], shown: string[]): DataTable["signatures"] {
  return Object.fromEntries(
    bases.flatMap(({ testSet, signatures }) =>
      shown.map((id) => [bases.length > 1 ? `${id}_${testSet}` : id, signatures[id]]),
    ),
  );
}

/** `source` names the task, and the test set and condition, so that the table can stand alone. */
export function rankingTable(
  id: string,
  source: string,
  ranking: AnyRanking,
  columns: Columns,
  labelOf: LabelOf,
): DataTable {
  const { entries, condition, scope } = ranking;
  const late = "late" in ranking ? ranking.late : [];
  const all = [...entries, ...late];
  const row = (entry: Entry, status: string): Row => ({
    ...entryRow(entry, columns),
    label: systemLabel(entry, all) + (status === "ranked" ? "" : ` (${status})`),
    status,
  });
  const rows: Row[] = [
    ...entries.map((entry) => row(entry, entry.rank === null ? "unranked" : "ranked")),
    ...late.map((entry) => row(entry, "late")),
    ...("references" in ranking ? [{ ...ranking.references, label: "References", status: "references" }] : []),
  ];
  const heads = tableColumns(columns, all, labelOf);
  const fill = (cells: Row): Row => Object.fromEntries(heads.map((head) => [head.id, cells[head.id] ?? null]));
  return {
    id,
    caption: caption(source, ranking, columns, labelOf),
    columns: heads,
    rows: rows.map((cells) => fill({ ...cells, condition, scope })),
    signatures: signaturesOf(basesOf(ranking), columns.shown),
  };
}
