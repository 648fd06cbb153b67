import type { Scoped, Summary } from "../../../schema/summary.ts";
import type { Edition, TestSetRow } from "../../../schema/tables/test-sets.ts";
import { ApiError, notFound } from "../../platform/http/problems.ts";
import type { Services } from "../../platform/services.ts";
import { type Sight, seesSubmission } from "../access/policy.ts";
import { findSubmission, type LoadedSubmission } from "./lookup.ts";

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

export type Side = StoredResult & Pick<LoadedSubmission, "submission" | "board">;

/** One of two submissions that a caller compares. */
export async function sideOf(services: Services, set: TestSetRow, sight: Sight, id: string): Promise<Side> {
  const found = await findSubmission(services.db, id);
  if (found?.set.id !== set.id || !seesSubmission(sight, found)) throw notFound(`submission "${id}" to this test set`);
  return { ...requireResult(found), submission: found.submission, board: found.board };
}
