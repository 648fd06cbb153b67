/** Statistics that can be undefined, as with a single rater or no variance. Results then say why. */
import { pearson, spearman, varies } from "../statistics/correlation.ts";
import { kendallTau } from "../statistics/ranks.ts";

/** A statistic, or null and why it is undefined. */
export interface Figure {
  value: number | null;
  reason?: string;
}

export const figure = (value: number | null, reason: string): Figure =>
  value === null ? { value, reason } : { value };

export type Correlations = Record<"pearson" | "spearman" | "kendall", Figure>;

/** What to tell the reader in each case where a correlation is undefined. */
interface Reasons {
  tooFew: string;
  firstConstant: string;
  secondConstant: string;
}

export function whyUndefined(first: readonly number[], reasons: Reasons): string {
  if (first.length < 2) return reasons.tooFew;
  return varies(first) ? reasons.secondConstant : reasons.firstConstant;
}

export function correlate(first: readonly number[], second: readonly number[], reasons: Reasons): Correlations {
  const reason = whyUndefined(first, reasons);
  return {
    pearson: figure(pearson(first, second), reason),
    spearman: figure(spearman(first, second), reason),
    kendall: figure(kendallTau(first, second), reason),
  };
}
