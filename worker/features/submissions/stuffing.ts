import { STUFFING } from "../../../core/scoring/stuffing.ts";
import { mapScopes, type Scoped, type Summary } from "../../../schema/summary.ts";
import type { Submission } from "../../../schema/tables/submissions.ts";

/** Drops the flag where the organiser has cleared it. */
export function withClearance(
  summary: Scoped<Summary>,
  { stuffingCleared }: Pick<Submission, "stuffingCleared">,
): Scoped<Summary> {
  if (!stuffingCleared) return summary;
  return mapScopes(summary, (scoped) => ({
    ...scoped,
    warnings: scoped.warnings.filter(({ code }) => code !== STUFFING),
  }));
}
