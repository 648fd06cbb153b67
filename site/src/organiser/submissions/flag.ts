import type { SubmissionView } from "../../../../worker/api-types.ts";

export function isFlagged({ warnings }: SubmissionView): boolean {
  return warnings.some(({ code }) => code === "term_stuffing");
}
