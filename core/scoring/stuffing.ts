import type { Warning } from "../base/refusal.ts";
import type { Selection } from "../metrics/selection.ts";

/** The code of the warning that an output was stuffed with terms. */
export const STUFFING = "term_stuffing";

/** A flagged entry is listed without a rank. */
export function isFlagged({ warnings }: { warnings: readonly Warning[] }): boolean {
  return warnings.some(({ code }) => code === STUFFING);
}

/** Honest rewording strands a few matches too: under 3% of the occurrences in every WMT25 submission. */
const TOLERATED_SHARE = 0.05;
const FEWEST_TO_ACCUSE = 3;

/** The team reads this while the test set is hidden, so it gives no count, term or segment. */
const TERM_STUFFING: Warning = {
  code: STUFFING,
  message:
    "Many matched terms stand at the start or end of their segment, apart from the text they belong in, " +
    "as if they had been pasted there. Translate each term in its place in the sentence.",
};

export function detectStuffing({ segments, outcomes }: Selection): Warning[] {
  const chosen = segments.flatMap((segment) => outcomes.at(segment) ?? []);
  const stranded = chosen.filter((outcome) => outcome.kind === "matched" && outcome.stranded).length;
  const tolerated = TOLERATED_SHARE * chosen.length;
  // The square root is a count's standard deviation, and keeps chance from flagging an output on a small test set.
  return stranded >= Math.max(tolerated + Math.sqrt(tolerated), FEWEST_TO_ACCUSE) ? [TERM_STUFFING] : [];
}
