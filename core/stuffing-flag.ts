import type { Warning } from "./refusal.ts";

/** The code of the warning that an output was stuffed with terms. */
export const STUFFING = "term_stuffing";

/** A flagged entry is listed without a rank. */
export function isFlagged({ warnings }: { warnings: readonly Warning[] }): boolean {
  return warnings.some(({ code }) => code === STUFFING);
}
