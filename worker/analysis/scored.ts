import type { Scoped, Summary } from "../../schema/summary.ts";
import type { Edition } from "../../schema/tables/test-sets.ts";
import { ApiError } from "../http/problems.ts";
import type { LoadedSubmission } from "../submissions/lookup.ts";

export interface StoredResult {
  edition: Edition;
  version: number;
  folder: string;
  summary: Scoped<Summary>;
}

/** A submission's result in the edition that its board shows. */
export function requireResult({ submission, edition, version, result }: LoadedSubmission): StoredResult {
  if (submission.scoredAt === null || !edition || version === null || !result?.folder || !result.summary) {
    throw new ApiError(
      409,
      "not_scored",
      `The submission ${submission.id} has no scores on the version that its board shows.`,
    );
  }
  return { edition, version, folder: result.folder, summary: result.summary };
}
