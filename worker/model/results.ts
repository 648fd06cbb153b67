/**
 * The result of a finished job. R2 holds its measurement, and its resamples in a file of their own, since those are all
 * that a board reads.
 */

import { encodeMeasurement, type Measurement } from "../../core/scoring/measurement.ts";
import { type ByMetric, mapMetrics, mapScopes, type Scoped, type Summary } from "../../schema/tables/summary.ts";
import type { Edition, TestSetRow } from "../../schema/tables/test-sets.ts";
import { ApiError, notFound } from "../platform/errors.ts";
import { readFile, writeFolder } from "../platform/folders.ts";
import { seesSubmission, type Visibility } from "./policy.ts";
import type { Services } from "./services.ts";
import type { LoadedSubmission } from "./submissions.ts";
import { submissionInVisit } from "./visit.ts";

export type Resamples = ByMetric<Float32Array>;

/** The file is a 32-bit length, this header as JSON padded to 4 bytes, then the floats that it points into. */
type Header = Scoped<ByMetric<[start: number, end: number]>>;

export function encodeResamples(resamples: Scoped<Resamples>): Promise<Uint8Array> {
  const arrays: Float32Array[] = [];
  let end = 0;
  const header: Header = mapScopes(resamples, (byMetric) =>
    mapMetrics(byMetric, (values) => {
      arrays.push(values);
      end += values.length;
      return [end - values.length, end];
    }),
  );
  const text = JSON.stringify(header);
  const padded = text.padEnd(4 * Math.ceil(text.length / 4));
  return new Blob([Uint32Array.of(padded.length), padded, ...arrays]).bytes();
}

export async function storeResult(
  services: Services,
  measurement: Measurement,
  resamples: Scoped<Resamples>,
): Promise<string> {
  return writeFolder(services, "results", {
    measurement: encodeMeasurement(measurement),
    resamples: await encodeResamples(resamples),
  });
}

export async function loadResamples(
  services: Services,
  folder: string,
  name = "resamples",
): Promise<Scoped<Resamples>> {
  const buffer = await readFile(services, folder, name, (file) => file.arrayBuffer());
  const [length] = new Uint32Array(buffer, 0, 1);
  const header: Header = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, length)));
  const floats = new Float32Array(buffer, 4 + length);
  return mapScopes(header, (places) => mapMetrics(places, ([start, end]) => floats.subarray(start, end)));
}

interface StoredResult {
  edition: Edition;
  version: number;
  folder: string;
  summary: Scoped<Summary>;
}

/** Gives a submission's result in the edition that its board shows. */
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

type ScoredSubmission = StoredResult & Pick<LoadedSubmission, "submission" | "board">;

/** Finds a submission that a caller names in a query, if it belongs to this test set and the caller may see it. */
export async function requireScoredSubmission(
  services: Services,
  set: TestSetRow,
  visibility: Visibility,
  id: string,
): Promise<ScoredSubmission> {
  const found = await submissionInVisit(services, id);
  if (found?.set.id !== set.id || !seesSubmission(visibility, found))
    throw notFound(`submission "${id}" to this test set`);
  return { ...requireResult(found), submission: found.submission, board: found.board };
}
