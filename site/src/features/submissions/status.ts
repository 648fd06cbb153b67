import type { SubmissionView } from "../../../../worker/api-types.ts";

export const STATUSES: Record<SubmissionView["status"], string> = {
  queued: "Queued",
  scoring: "Being scored",
  scored: "Scored",
  failed: "Failed",
};

export function isWaiting({ status }: Pick<SubmissionView, "status">): boolean {
  return status === "queued" || status === "scoring";
}
