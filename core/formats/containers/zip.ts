// fflate's unzipSync cuts an entry short, without a word, at the size that its header claims, and its streaming Unzip
// guesses where an entry ends. So the directory is read here (APPNOTE.TXT 4.3), and fflate only inflates.
import { Refusal } from "../../base/refusal.ts";
import type { InputFile } from "../input-file.ts";
import { damaged, inflate, unpacksTooFar, verify } from "./inflate.ts";

const END = 0x06054b50;
const ZIP64_LOCATOR = 0x07064b50;
const DIRECTORY_ENTRY = 0x02014b50;
const IN_ZIP64_FIELD = 0xffffffff;
const END_BYTES = 22;
const LONGEST_COMMENT = 0xffff;
const [STORED, DEFLATED] = [0, 8];

export interface ZipEntry {
  /** With forward slashes. */
  path: string;
  /** Refuses as soon as more than `mostBytes` has come out. */
  unpack(mostBytes: number): Uint8Array;
}

export function isZip({ bytes }: InputFile): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && [0x0304, 0x0506].includes((bytes[2] << 8) | bytes[3]);
}

/** The files of a zip, without its folders. They come one at a time, so that a caller's limit can stop millions. */
export function* zipEntries(zip: InputFile): Generator<ZipEntry> {
  const view = new DataView(zip.bytes.buffer, zip.bytes.byteOffset, zip.bytes.length);
  try {
    for (let at = directoryStart(view); view.getUint32(at, true) === DIRECTORY_ENTRY; ) {
      const [name, extra, comment] = [28, 30, 32].map((field) => view.getUint16(at + field, true));
      const path = new TextDecoder().decode(zip.bytes.subarray(at + 46, at + 46 + name)).replaceAll("\\", "/");
      if (!path.endsWith("/")) yield entryAt(zip, view, at, path);
      at += 46 + name + extra + comment;
    }
  } catch (error) {
    // An offset that points outside the file.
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

function entryAt(zip: InputFile, view: DataView, at: number, path: string): ZipEntry {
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
