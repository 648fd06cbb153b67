/**
 * How scores and intervals are written for readers. Built-in metrics run to 100, but an external one may run from 0 to
 * 1 and need more decimals. Figures that came rounded, as those of a hidden test set do, are never padded with zeros.
 */
import { findMetric } from "../metrics/registry.ts";

/** A metric whose scores all stay below this runs from about 0 to 1. Some versions of COMET and BLEURT pass 1. */
const SMALL_SCALE = 2;

/** The figures of one metric that stand together, such as a column. Some may be missing. */
type Figures = readonly (number | null | undefined)[];

function isSmallScale(metric: string, figures: Figures): boolean {
  return !findMetric(metric) && figures.every((figure) => Math.abs(figure ?? 0) < SMALL_SCALE);
}

export function scoreDecimals(metric: string, scores: Figures): number {
  const hasMore = scores.some((score) => score && score !== Number(score.toFixed(2)));
  return hasMore && isSmallScale(metric, scores) ? 4 : 2;
}

/** Beside a score, its interval has one decimal fewer where it can spare that. */
export function intervalDecimals(metric: string, scores: Figures): number {
  return isSmallScale(metric, scores) ? Math.max(2, scoreDecimals(metric, scores) - 1) : 1;
}

export const withTrueMinus = (number: string): string => number.replace("-", "−");

/** Each is made on first use, since loading `Intl` would slow the start of the CLI. The index is the decimals. */
const formatters: Intl.NumberFormat[] = [];

/** Writes a number with a true minus sign, and with commas between its thousands. */
export function formatFixed(value: number, decimals = 2): string {
  formatters[decimals] ??= new Intl.NumberFormat("en", {
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
    signDisplay: "negative",
  });
  return withTrueMinus(formatters[decimals].format(value));
}

/** Bounds that would read the same get another decimal, unless they came rounded to two. */
export function formatInterval([low, high]: readonly number[], decimals = 1): string {
  if (low === high && decimals === 2) return "±<0.01";
  const isTooCoarse = low !== high && formatFixed(low, decimals) === formatFixed(high, decimals);
  const bounds = [low, high].map((bound) => formatFixed(bound, decimals + Number(isTooCoarse)));
  // A dash would be hard to tell from a minus beside it.
  return bounds.join(low < 0 ? " to " : "–");
}
