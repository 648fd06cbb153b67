/**
 * How readers are shown an external metric: what it is declared for, the list of them, and its value for one segment.
 */
import { count } from "../base/wording.ts";
import { isRatio, type SegmentValue, scoreOf } from "../metrics/external.ts";
import type { Metric } from "../metrics/metric.ts";
import { scoreDecimals } from "./decimals.ts";
import { formatFixed } from "./numbers.ts";
import { type Column, inTerminal, type Table } from "./table.ts";

export function nameOfReach({ testSet, track }: { testSet: string | null; track: string | null }): string {
  if (testSet !== null) return `the test set ${testSet}`;
  return track === null ? "the whole task" : `the track ${track}`;
}

/** This is what the list reads of the API's `ExternalMetricView`. */
interface MetricRow {
  id: string;
  name: string;
  kind: Metric["kind"];
  higherIsBetter: boolean;
  signature: string;
  testSet: string | null;
  track: string | null;
  testSets: string[];
  progress: { done: number; total: number; leased: number; failing: number };
  expiresAt: string | null;
}

export const describeScored = ({ done, total }: MetricRow["progress"]): string => `${done} of ${total}`;

const betterOf = ({ higherIsBetter }: MetricRow): string => (higherIsBetter ? "higher" : "lower");

/** `official` has the ids of the metrics that rank. A page adds the token's end to `progress`, and fills `actions`. */
export function externalMetricsTable<Row extends MetricRow>(
  rows: readonly Row[],
  official: readonly string[] = [],
  linkTo?: (metric: Row) => string | undefined,
): Table<Row> {
  return {
    rows,
    empty: "No external metric yet. Declare one with `termboard metric create`.",
    columns: [
      inTerminal("id", ({ id }) => id),
      {
        id: "metric",
        title: "Metric",
        terminalTitle: "name",
        cell: (metric) => ({
          value: metric.name,
          href: linkTo?.(metric),
          kind: metric.kind,
          tags: [official.includes(metric.id) && "official"],
          note: `For ${nameOfReach(metric)}${metric.testSet === null ? `: ${count(metric.testSets.length, "test set")}` : ""}`,
        }),
      },
      inTerminal("kind", ({ kind }) => kind),
      inTerminal("for", nameOfReach),
      inTerminal("better", betterOf),
      {
        id: "definition",
        title: "Definition",
        only: ["page"],
        class: "wide-only",
        cell: (metric) => ({
          value: [metric.id, metric.kind, `${betterOf(metric)} is better`].join(" · "),
          note: metric.signature,
        }),
      },
      { id: "progress", title: "Progress", terminalTitle: "scored", cell: ({ progress }) => describeScored(progress) },
      inTerminal("leased", ({ progress }) => progress.leased),
      inTerminal("failing", ({ progress }) => progress.failing),
      inTerminal("token ends", ({ expiresAt }) => expiresAt ?? "revoked"),
      inTerminal("signature", ({ signature }) => signature),
      { id: "actions", title: "Actions", align: "right" },
    ],
  };
}

/** Such as "85.20", or for a ratio "75.00 (300 ÷ 4)". */
export function formatValue(metric: string, value: SegmentValue): string {
  const score = scoreOf([value]);
  const text = score === undefined ? "nothing to count" : formatFixed(score, scoreDecimals(metric, [score]));
  if (!isRatio(value) || (value.sum === 0 && value.count === 0)) return text;
  const [sum, divisor] = [value.sum, value.count].map((part) => formatFixed(part, Number.isInteger(part) ? 0 : 2));
  return `${text} (${sum} ÷ ${divisor})`;
}

/**
 * Gives a download's columns for the values that its rows have: `score_ID`, and for a ratio also `sum_ID` and
 * `count_ID`. The id comes last, since it could be that of another column.
 */
export function valueColumns<Row>(
  rows: readonly Row[],
  valuesOf: (row: Row) => Record<string, SegmentValue> | undefined,
  prefix = "",
): Column<Row>[] {
  const examples = Object.entries<SegmentValue>(rows.length > 0 ? (valuesOf(rows[0]) ?? {}) : {});
  return examples.flatMap(([id, example]) => {
    const column = (name: string, part: (value: SegmentValue) => number | undefined): Column<Row> => ({
      id: `${prefix}${name}_${id}`,
      cell(row) {
        const value = valuesOf(row)?.[id];
        return value === undefined ? undefined : part(value);
      },
    });
    const parts = isRatio(example) ? (["sum", "count"] as const) : [];
    return [
      column("score", (value) => scoreOf([value])),
      ...parts.map((name) => column(name, (value) => (isRatio(value) ? value[name] : undefined))),
    ];
  });
}
