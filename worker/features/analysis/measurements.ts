import {
  decodeMeasurement,
  decodeOutcomes,
  headerLength,
  LENGTH_BYTES,
  type Measurement,
} from "../../../core/scoring/measurement.ts";
import type { Outcome } from "../../../core/terms/outcome.ts";
import type { Services } from "../../model/services.ts";
import { readBytes } from "../../platform/folders.ts";

const FIRST_GUESS = 256 * 1024;

/**
 * The outcomes come first in a measurement, so most of the statistics after them are never read. It takes one
 * subrequest if they fit in `guess` bytes, and else two.
 */
export async function loadHeader(services: Services, folder: string, guess = 0): Promise<Uint8Array> {
  const read = (length: number): Promise<Uint8Array> =>
    readBytes(services, folder, "measurement", { offset: 0, length });
  const start = await read(Math.max(guess, FIRST_GUESS));
  const end = LENGTH_BYTES + headerLength(start);
  return (end <= start.length ? start : await read(end)).subarray(LENGTH_BYTES, end);
}

export async function loadOutcomes(services: Services, folder: string): Promise<Outcome[][]> {
  return decodeOutcomes(await loadHeader(services, folder));
}

/** With the statistics of one metric alone. */
export async function loadMeasurement(services: Services, folder: string, metric: string): Promise<Measurement> {
  const { statistics, outcomes } = decodeMeasurement(await readBytes(services, folder, "measurement"));
  return { outcomes, statistics: new Map([...statistics].filter(([id]) => id === metric)) };
}
