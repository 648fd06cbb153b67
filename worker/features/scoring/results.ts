/** A finished job in R2: its measurement, and its resamples in a file of their own, which is all that a board reads. */
import { encodeMeasurement, type Measurement } from "../../../core/scoring/measurement.ts";
import { type ByMetric, mapMetrics, mapScopes, type Scoped } from "../../../schema/summary.ts";
import type { Services } from "../../platform/services.ts";
import { readFile, writeFolder } from "../../platform/storage/folders.ts";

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
