import { formatFixed, scoreDecimals } from "../../../../../core/reports/numbers.ts";
import type { Attribution } from "../../../../../worker/api-types.ts";
import type { Pair, Side } from "./load.ts";

/** The side that a difference of a minus b favours. */
export function favoured({ sides, labelOf }: Pair, metric: string, difference: number): Side {
  return sides[difference > 0 === labelOf(metric).higherIsBetter ? 0 : 1];
}

export function decimalsOf({ comparison }: Pair, metric: string): number {
  const { a, b } = comparison.metrics[metric];
  return scoreDecimals(metric, [a, b]);
}

export function formatSigned(points: number, decimals?: number): string {
  const text = formatFixed(points, decimals);
  return points > 0 && Number(text) !== 0 ? `+${text}` : text;
}

/** Rounded up, so that it never claims more than the test found. Before the release it comes with two decimals. */
export function formatP(p: number, exact: boolean): string {
  return exact ? (Math.ceil(p * 1000) / 1000).toFixed(3) : `≤ ${p.toFixed(2)}`;
}

/** The listed units that add to the difference, and those that take from it. */
export function splitItems<Item extends { contribution: number }>({
  up,
  down,
  items,
}: Omit<Attribution["terms"], "items"> & { items: Item[] }): {
  sign: number;
  items: Item[];
  listed: number;
  all: { count: number; points: number };
}[] {
  return [...Map.groupBy(items, ({ contribution }) => Math.sign(contribution))].map(([sign, group]) => ({
    sign,
    items: group,
    listed: Math.abs(group.reduce((sum, { contribution }) => sum + contribution, 0)),
    all: sign > 0 ? up : down,
  }));
}
