import CRC32 from "crc-32";
import { Gunzip, Inflate } from "fflate";
import { Refusal } from "../../base/refusal.ts";
import { count } from "../wording.ts";

/** A byte unpacks to at most 1032, so one step overshoots a limit by 4 MB at most. */
const STEP_BYTES = 4096;
/** For headers, and for a block that gives nothing until all of it is there. */
const SLACK_BYTES = 131_072;
const GZIP_TRAILER_BYTES = 8;

/** What messages call the packed file, and the most that it may unpack to. */
export interface Packed {
  name: string;
  bytes: Uint8Array;
  mostBytes: number;
}

export function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

export function gunzip(packed: Packed): Uint8Array {
  const stream = new Gunzip();
  // `cat a.gz b.gz` is a gzip file too, and each member ends in its own checksum and size.
  const ends: number[] = [];
  stream.onmember = (offset) => ends.push(offset);
  const unpacked = drain(stream, packed);
  const view = new DataView(packed.bytes.buffer, packed.bytes.byteOffset, packed.bytes.length);
  let start = 0;
  for (const end of [...ends, view.byteLength]) {
    if (end < GZIP_TRAILER_BYTES) throw damaged(packed.name);
    const size = view.getUint32(end - 4, true);
    verify(packed.name, unpacked.subarray(start, start + size), view.getInt32(end - GZIP_TRAILER_BYTES, true));
    start += size;
  }
  if (start !== unpacked.length) throw damaged(packed.name);
  return unpacked;
}

export function inflate(packed: Packed): Uint8Array {
  return drain(new Inflate(), packed);
}

/** fflate checks no checksums, and a flipped bit would be scored as the team's mistake. */
export function verify(name: string, bytes: Uint8Array, checksum: number): void {
  if (CRC32.buf(bytes) !== checksum) throw damaged(name);
}

export function damaged(file: string): Refusal {
  const message = "The packed data is cut off or damaged. Pack the file again, and check that it is copied in full.";
  return new Refusal({ code: "damaged_archive", message, file });
}

export function unpacksTooFar({ name: file, mostBytes }: Packed): Refusal {
  const message = `The file unpacks to more than the limit of ${count(mostBytes, "byte")}. Check that it is the right file; \`termboard score\` takes any size offline.`;
  return new Refusal({ code: "file_too_large", message, file });
}

function drain(stream: Inflate | Gunzip, packed: Packed): Uint8Array {
  const { name, bytes, mostBytes } = packed;
  const parts: Uint8Array[] = [];
  let size = 0;
  stream.ondata = (part) => {
    parts.push(part);
    size += part.length;
  };
  for (let offset = 0; offset < bytes.length; offset += STEP_BYTES) {
    try {
      stream.push(bytes.subarray(offset, offset + STEP_BYTES), offset + STEP_BYTES >= bytes.length);
    } catch {
      throw damaged(name);
    }
    if (size > mostBytes) throw unpacksTooFar(packed);
    // No packer makes a file much larger, and blocks that give nothing are slow to go through.
    if (offset > size * 1.25 + SLACK_BYTES) throw damaged(name);
  }
  return concatenate(parts);
}

function concatenate(parts: Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}
