import {
  decodeMeasurement,
  decodeOutcomes,
  headerLength,
  LENGTH_BYTES,
  type Measurement,
} from "../../core/scoring/measurement.ts";
import type { Outcome } from "../../core/terms/outcome.ts";
import type { Services } from "../services.ts";
import { openFile } from "../storage/folders.ts";

/** The outcomes come first in a measurement, so the statistics after them are never read. */
export async function loadHeader(services: Services, folder: string): Promise<Uint8Array> {
  const reader = (await openFile(services, folder, "measurement")).body.getReader({ mode: "byob" });
  const read = async (length: number): Promise<Uint8Array> => {
    const { value } = await reader.readAtLeast(length, new Uint8Array(length));
    if (value?.length !== length) throw new Error("A stored measurement ends too early.");
    return value;
  };
  try {
    return await read(headerLength(await read(LENGTH_BYTES)));
  } finally {
    await reader.cancel();
  }
}

export async function loadOutcomes(services: Services, folder: string): Promise<Outcome[][]> {
  return decodeOutcomes(await loadHeader(services, folder));
}

/** With the statistics of one metric alone. */
export async function loadMeasurement(services: Services, folder: string, metric: string): Promise<Measurement> {
  const { statistics, outcomes } = decodeMeasurement(await (await openFile(services, folder, "measurement")).bytes());
  return { outcomes, statistics: new Map([...statistics].filter(([id]) => id === metric)) };
}
