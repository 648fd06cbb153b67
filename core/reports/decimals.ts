/**
 * How many decimals a metric's figures are written with. Built-in metrics run to 100, but an external one may run from
 * 0 to 1. Figures that came rounded, as those of a hidden test set do, are never padded with zeros.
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
