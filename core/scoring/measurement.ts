import { jsonPieces, type Pieces } from "../base/json-pieces.ts";
import type { Survey } from "../flags/survey.ts";
import type { Cells } from "../statistics/matrix.ts";
import type { Outcome } from "../terms/outcome.ts";
import { type PackedMisses, type PackedOutcomes, packOutcomes, unpackOutcomes } from "./packed-outcomes.ts";

/** All that is kept of one output. Any score, subset, interval or drill-down comes from this, without the text. */
export interface Measurement {
  /** Each metric that measures text has its table here, under its id: a row for each segment or document, end to end. */
  statistics: Map<string, Cells>;
  /** For each segment, the outcome of each of its occurrences. Empty if the terms were not judged. */
  outcomes: Outcome[][];
  /** The flags rest on this. It is left out if the terms were not judged, and by releases that took no surveys. */
  survey?: Survey;
}

/**
 * A measurement is stored with what is read most often first, so that a reader can stop early. All numbers are little-endian.
 *
 * 1. A 0 and the end of each of `PARTS`, as 32-bit numbers.
 * 2. Those parts. The codes and the spans are 32-bit numbers, and the other two are JSON.
 * 3. The cells of each table, as doubles.
 *
 * Release 0.1 stored a header's length in place of the 0, then that header, and then the cells.
 */
const PARTS = ["codes", "misses", "spans", "header"] as const;
type Part = (typeof PARTS)[number];

/** The bytes up to the end of `misses` hold the `PackedMisses`, and those up to the end of `header` all but the statistics. */
export type Extent = Extract<Part, "misses" | "header">;

interface Tables {
  tables: { id: string; byteLength: number }[];
}

type Header = Tables & Pick<PackedOutcomes, "matches" | "sizes"> & Pick<Measurement, "survey">;
/** The header of release 0.1 has this shape too. */
type Judged = Tables & Omit<Measurement, "statistics">;

const WORD = Uint32Array.BYTES_PER_ELEMENT;
const PARTS_START = WORD * (1 + PARTS.length);
const CELLS_PER_PIECE = 16_384;

function piecesOf(numbers: Uint32Array): Pieces {
  return { [Symbol.iterator]: () => [new Uint8Array(numbers.buffer)].values(), byteLength: () => numbers.byteLength };
}

export function encodeMeasurement({ statistics, outcomes, survey }: Measurement): Pieces {
  const tables = [...statistics].map(([id, { length }]) => ({
    id,
    byteLength: length * Float64Array.BYTES_PER_ELEMENT,
  }));
  const { codes, misses, spans, matches, sizes } = packOutcomes(outcomes);
  const header: Header = { tables, survey, matches, sizes };
  const parts = [piecesOf(codes), jsonPieces(misses), piecesOf(spans), jsonPieces(header)];
  const ends: number[] = [];
  for (const part of parts) ends.push((ends.at(-1) ?? PARTS_START) + part.byteLength());
  return {
    *[Symbol.iterator]() {
      yield* piecesOf(Uint32Array.of(0, ...ends));
      for (const part of parts) yield* part;
      for (const cells of statistics.values()) {
        for (let start = 0; start < cells.length; start += CELLS_PER_PIECE) {
          yield new Uint8Array(new Float64Array(cells.subarray(start, start + CELLS_PER_PIECE)).buffer);
        }
      }
    },
    byteLength: () => tables.reduce((sum, { byteLength }) => sum + byteLength, Math.max(...ends)),
  };
}

const wordAt = (bytes: Uint8Array, index: number): number =>
  new DataView(bytes.buffer, bytes.byteOffset).getUint32(WORD * index, true);

const isOld = (bytes: Uint8Array): boolean => wordAt(bytes, 0) > 0;

/** Tells from a measurement's first few bytes where one of its parts ends. */
export function endOf(start: Uint8Array, part: Part): number {
  return isOld(start) ? WORD + wordAt(start, 0) : wordAt(start, 1 + PARTS.indexOf(part));
}

function partOf(bytes: Uint8Array, part: Part): Uint8Array {
  const index = PARTS.indexOf(part);
  const start = isOld(bytes) ? WORD : index === 0 ? PARTS_START : endOf(bytes, PARTS[index - 1]);
  return bytes.subarray(start, endOf(bytes, part));
}

/** Copies the bytes, since a view of wider numbers must start at a multiple of their width. */
const aligned = (bytes: Uint8Array): ArrayBuffer => new Uint8Array(bytes).buffer;

/** Nothing is validated, since a whole board's measurements are read in a row. */
const parse = <Value>(bytes: Uint8Array, part: Part): Value =>
  JSON.parse(new TextDecoder().decode(partOf(bytes, part)));

export function decodeMisses(bytes: Uint8Array): PackedMisses {
  if (!isOld(bytes)) return { codes: new Uint32Array(aligned(partOf(bytes, "codes"))), misses: parse(bytes, "misses") };
  const { codes, misses } = decodeOutcomes(bytes);
  return { codes, misses };
}

function decodePacked(bytes: Uint8Array): Header & PackedOutcomes {
  const spans = new Uint32Array(aligned(partOf(bytes, "spans")));
  return { ...parse<Header>(bytes, "header"), ...decodeMisses(bytes), spans };
}

export function decodeOutcomes(bytes: Uint8Array): PackedOutcomes {
  return isOld(bytes) ? packOutcomes(parse<Judged>(bytes, "header").outcomes) : decodePacked(bytes);
}

function decodeJudged(bytes: Uint8Array): Judged {
  if (isOld(bytes)) return parse(bytes, "header");
  const packed = decodePacked(bytes);
  return { tables: packed.tables, outcomes: unpackOutcomes(packed), survey: packed.survey };
}

/** Reads all of a measurement but its statistics. */
export function decodeHeader(bytes: Uint8Array): Measurement {
  const { tables, ...judged } = decodeJudged(bytes);
  return { ...judged, statistics: new Map() };
}

/** If `metrics` is given, only their statistics are kept. */
export function decodeMeasurement(bytes: Uint8Array, metrics?: readonly string[]): Measurement {
  const { tables, ...judged } = decodeJudged(bytes);
  const statistics = new Map<string, Float64Array>();
  let offset = endOf(bytes, "header");
  for (const { id, byteLength } of tables) {
    if (metrics?.includes(id) ?? true) {
      statistics.set(id, new Float64Array(aligned(bytes.subarray(offset, offset + byteLength))));
    }
    offset += byteLength;
  }
  if (offset !== bytes.length) throw new Error(`A stored measurement has ${bytes.length} bytes, not ${offset}.`);
  return { statistics, ...judged };
}
