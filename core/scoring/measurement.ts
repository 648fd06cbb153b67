import * as z from "zod";
import { jsonPieces, type Pieces } from "../base/json-pieces.ts";
import { type Survey, surveySchema } from "../flags/survey.ts";
import type { Cells } from "../statistics/table.ts";
import { type Outcome, outcomeSchema } from "../terms/outcome.ts";

/** All that is kept of one output. Any score, subset, interval or drill-down comes from this, without the text. */
export interface Measurement {
  /** Each metric that measures text has its table here, under its id: a row for each segment or document, end to end. */
  statistics: Map<string, Cells>;
  /** For each segment, the outcome of each of its occurrences. Empty if the terms were not judged. */
  outcomes: Outcome[][];
  /** The flags rest on this. It is left out if the terms were not judged, and by releases that took no surveys. */
  survey?: Survey;
}

// The bytes are the header's length, the header as JSON, and then the cells of each table, as little-endian doubles.
export const LENGTH_BYTES = 4;
const CELLS_PER_PIECE = 16_384;
const headerSchema = z.object({
  tables: z.array(z.object({ id: z.string(), byteLength: z.number() })),
  outcomes: z.array(z.array(outcomeSchema)),
  survey: surveySchema.optional(),
});

export function encodeMeasurement({ statistics, outcomes, survey }: Measurement): Pieces {
  const tables = [...statistics].map(([id, { length }]) => ({
    id,
    byteLength: length * Float64Array.BYTES_PER_ELEMENT,
  }));
  const header = jsonPieces({ tables, outcomes, survey });
  const length = header.byteLength();
  return {
    *[Symbol.iterator]() {
      yield new Uint8Array(Uint32Array.of(length).buffer);
      yield* header;
      for (const cells of statistics.values()) {
        for (let start = 0; start < cells.length; start += CELLS_PER_PIECE) {
          yield new Uint8Array(new Float64Array(cells.subarray(start, start + CELLS_PER_PIECE)).buffer);
        }
      }
    },
    byteLength: () => tables.reduce((sum, { byteLength }) => sum + byteLength, LENGTH_BYTES + length),
  };
}

export function headerLength(start: Uint8Array): number {
  return new DataView(start.buffer, start.byteOffset).getUint32(0, true);
}

/** Reads all of a measurement but its statistics. Nothing is validated, since a whole board's are read in a row. */
export function decodeHeader(header: Uint8Array): Measurement {
  const { tables, ...rest }: z.infer<typeof headerSchema> = JSON.parse(new TextDecoder().decode(header));
  return { ...rest, statistics: new Map() };
}

export function decodeMeasurement(bytes: Uint8Array): Measurement {
  let offset = LENGTH_BYTES + headerLength(bytes);
  const header = new TextDecoder().decode(bytes.subarray(LENGTH_BYTES, offset));
  const { tables, ...judged } = headerSchema.parse(JSON.parse(header));
  const statistics = new Map<string, Float64Array>();
  for (const { id, byteLength } of tables) {
    // Copy the bytes, since a view of doubles must start at a multiple of 8.
    statistics.set(id, new Float64Array(new Uint8Array(bytes.subarray(offset, offset + byteLength)).buffer));
    offset += byteLength;
  }
  if (offset !== bytes.length) throw new Error(`A stored measurement has ${bytes.length} bytes, not ${offset}.`);
  return { statistics, ...judged };
}
