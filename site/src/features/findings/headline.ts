/**
 * Gathers the facts for the sentences above a table of findings: which system leads, whether its lead is significant, and
 * how the ranking by a term metric differs from that by a generic one.
 */
import { type FindingsRow, mainMetrics, resultOf } from "../../../../core/reports/findings.ts";
import type { LabelOf, MetricLabel } from "../../../../core/reports/labels.ts";
import { ordinal } from "../../ui/wording/format.ts";
import type { FindingsView } from "./view.ts";

/** Where one system stands on the metric that ranks, and on one of the other kind if it is ranked by that. */
interface Placed {
  name: string;
  /** A place is such as "1st" or "joint 3rd". */
  places: { metric: MetricLabel; place: string }[];
}

export interface Headline {
  leader: Placed;
  /** These lead on the other metric. There are none if the leader does. */
  otherLeaders: string[];
  /** These others could be first too, since no system is significantly better. */
  contenders: string[];
  /** The leader is significantly better than each of the others, and there are some. */
  isClear: boolean;
  /** The two metrics place this system furthest apart. It is not the leader, and moves by several places. */
  mover?: Placed;
}

export function headlineOf({ findings, choice, table }: FindingsView, labelOf: LabelOf): Headline | undefined {
  const ranked = table.rows.filter(({ standing }) => standing);
  if (ranked.length === 0) return undefined;
  const metric = labelOf(choice.metric);
  const other = [...choice.metrics, ...mainMetrics(findings, labelOf)]
    .map(labelOf)
    .find(({ kind, canRank }) => canRank && kind !== metric.kind);
  const rankOn = (label: MetricLabel | undefined, row: FindingsRow): number | undefined =>
    label && resultOf(row, choice.condition, null)?.standings?.[label.id]?.rank;

  const placed = (row: FindingsRow): Placed => ({
    name: row.name,
    places: [metric, other].flatMap((label) => {
      const rank = rankOn(label, row);
      if (!label || !rank) return [];
      const isShared = ranked.some((rival) => rival !== row && rankOn(label, rival) === rank);
      return { metric: label, place: `${isShared ? "joint " : ""}${ordinal(rank)}` };
    }),
  });
  const [leader] = ranked
    .filter(({ standing }) => standing?.rank === 1)
    .sort((a, b) => (rankOn(other, a) ?? ranked.length) - (rankOn(other, b) ?? ranked.length));
  const gap = (row: FindingsRow): number => {
    const [first = 0, second = first] = [rankOn(metric, row), rankOn(other, row)];
    return Math.abs(first - second);
  };
  const [widest] = ranked.toSorted((a, b) => gap(b) - gap(a));
  const others = ranked.filter((row) => row !== leader);
  const namesOf = (rows: FindingsRow[]): string[] => rows.map(({ name }) => name);
  return {
    leader: placed(leader),
    otherLeaders: (rankOn(other, leader) ?? 1) === 1 ? [] : namesOf(others.filter((row) => rankOn(other, row) === 1)),
    contenders: namesOf(others.filter(({ standing }) => standing?.range[0] === 1)),
    isClear: others.length > 0 && leader.standing?.range[1] === 1,
    mover: gap(widest) > Math.max(1, gap(leader)) ? placed(widest) : undefined,
  };
}
