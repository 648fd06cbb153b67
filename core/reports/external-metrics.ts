/** How readers are shown an external metric: what it is declared for, and its value for one segment. */
import { isRatio, type SegmentValue, scoreOf } from "../metrics/external.ts";
import { scoreDecimals } from "./decimals.ts";
import { formatFixed } from "./numbers.ts";
import type { Column } from "./table.ts";

export function nameOfReach({ testSet, track }: { testSet: string | null; track: string | null }): string {
  if (testSet !== null) return `the test set ${testSet}`;
  return track === null ? "the whole task" : `the track ${track}`;
}

/** Such as "85.20", or for a ratio "75.00 (300 ÷ 4)". */
export function formatValue(metric: string, value: SegmentValue): string {
  const score = scoreOf([value]);
  const text = score === undefined ? "nothing to count" : formatFixed(score, scoreDecimals(metric, [score]));
  if (!isRatio(value) || (value.sum === 0 && value.count === 0)) return text;
  const [sum, count] = [value.sum, value.count].map((part) => formatFixed(part, Number.isInteger(part) ? 0 : 2));
  return `${text} (${sum} ÷ ${count})`;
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
