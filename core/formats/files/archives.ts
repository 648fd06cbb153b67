/** Unpacks gzip and zip files. Every step is checked against a limit, since a small file can unpack to gigabytes. */
import CRC32 from "crc-32";
import { Gunzip, Inflate } from "fflate";
import { Refusal } from "../../base/refusal.ts";
import { count } from "../../base/wording.ts";

/** Deflate unpacks a byte to at most 1,032 bytes, so one step overshoots a limit by 4 MB at most. */
const STEP_BYTES = 4096;
/**
 * Packed data may be this much larger than its content so far: headers, and a block that is only partly read, give no
 * output.
 */
const SLACK_BYTES = 131_072;
const GZIP_TRAILER_BYTES = 8;

interface Archive {
  /** Messages call the file by this name. */
  name: string;
  bytes: Uint8Array;
}

interface Packed extends Archive {
  /** The data is refused if it unpacks to more than this. */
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

function inflate(packed: Packed): Uint8Array {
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

function unpacksTooFar({ name: file, mostBytes }: Packed): Refusal {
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
    // Refuse data that is much larger than what it unpacks to. No packer writes that, and empty blocks are slow to
    // read.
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

// fflate's unzipSync cuts an entry short, with no error, at the size that its header claims, and its streaming Unzip
// guesses where an entry ends. So the directory is read here (APPNOTE.TXT 4.3), and fflate only inflates.

const END = 0x06054b50;
const ZIP64_LOCATOR = 0x07064b50;
const DIRECTORY_ENTRY = 0x02014b50;
const IN_ZIP64_FIELD = 0xffffffff;
const END_BYTES = 22;
const LONGEST_COMMENT = 0xffff;
const [STORED, DEFLATED] = [0, 8];

export interface ZipEntry {
  /** The path has forward slashes, even if the zip was made on Windows. */
  path: string;
  /** Refuses as soon as more than `mostBytes` has come out. */
  unpack(mostBytes: number): Uint8Array;
}

export function isZip({ bytes }: Archive): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && [0x0304, 0x0506].includes((bytes[2] << 8) | bytes[3]);
}

/** Both an XLS file and an XLSX file with a password are in Microsoft's compound file format. */
export function isCompoundFile({ bytes }: Archive): boolean {
  return [0xd0, 0xcf, 0x11, 0xe0].every((byte, index) => bytes[index] === byte);
}

/** The files of a zip, without its folders. They come one at a time, so that a caller's limit can stop millions. */
export function* zipEntries(zip: Archive): Generator<ZipEntry> {
  const view = new DataView(zip.bytes.buffer, zip.bytes.byteOffset, zip.bytes.length);
  try {
    for (let at = directoryStart(view); view.getUint32(at, true) === DIRECTORY_ENTRY; ) {
      const [name, extra, comment] = [28, 30, 32].map((field) => view.getUint16(at + field, true));
      const path = new TextDecoder().decode(zip.bytes.subarray(at + 46, at + 46 + name)).replaceAll("\\", "/");
      if (!path.endsWith("/")) yield entryAt(zip, view, at, path);
      at += 46 + name + extra + comment;
    }
  } catch (error) {
    // A RangeError means that an offset in the directory points outside the file.
    throw error instanceof RangeError ? damaged(zip.name) : error;
  }
}

function directoryStart(view: DataView): number {
  let end = view.byteLength - END_BYTES;
  while (view.getUint32(end, true) !== END) {
    if (view.byteLength - --end > END_BYTES + LONGEST_COMMENT) throw new RangeError();
  }
  if (end < 20 || view.getUint32(end - 20, true) !== ZIP64_LOCATOR) return view.getUint32(end + 16, true);
  return Number(view.getBigUint64(Number(view.getBigUint64(end - 12, true)) + 48, true));
}

function entryAt(zip: Archive, view: DataView, at: number, path: string): ZipEntry {
  const isEncrypted = (view.getUint16(at + 8, true) & 1) === 1;
  const method = view.getUint16(at + 10, true);
  const checksum = view.getInt32(at + 16, true);
  const [, size, header] = sizesAndOffset(view, at);
  const start = header + 30 + view.getUint16(header + 26, true) + view.getUint16(header + 28, true);
  return {
    path,
    unpack(mostBytes) {
      if (isEncrypted || (method !== STORED && method !== DEFLATED)) {
        const message = "The file is encrypted or packed in a rare way. Zip it with Deflate, and with no password.";
        throw new Refusal({ code: "unsupported_format", message, file: path });
      }
      const packed = { name: path, bytes: zip.bytes.subarray(start, start + size), mostBytes };
      const bytes = method === STORED ? packed.bytes : inflate(packed);
      if (bytes.length > mostBytes) throw unpacksTooFar(packed);
      verify(path, bytes, checksum);
      return bytes;
    },
  };
}

/** The unpacked size, the packed size and the offset of the entry's own header, any of which Zip64 may have moved. */
function sizesAndOffset(view: DataView, at: number): number[] {
  const values = [24, 20, 42].map((field) => view.getUint32(at + field, true));
  if (!values.includes(IN_ZIP64_FIELD)) return values;
  let field = at + 46 + view.getUint16(at + 28, true);
  const end = field + view.getUint16(at + 30, true);
  while (field < end && view.getUint16(field, true) !== 1) field += 4 + view.getUint16(field + 2, true);
  let moved = 0;
  return values.map((value) =>
    value === IN_ZIP64_FIELD ? Number(view.getBigUint64(field + 4 + 8 * moved++, true)) : value,
  );
}
