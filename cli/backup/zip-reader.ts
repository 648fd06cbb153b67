// fflate's unzipSync needs the whole zip in memory, and its streaming Unzip ends an entry at any four bytes that look
// like a header, which packed data has about twice in 3 GB. So entries are found by the directory (APPNOTE.TXT 4.3).
import { openAsBlob } from "node:fs";
import { crc32, inflateRawSync } from "node:zlib";

const END = 0x06054b50;
const [END_BYTES, DIRECTORY_ENTRY_BYTES, HEADER_BYTES] = [22, 46, 30];

export type ReadEntry = (path: string) => Promise<Buffer<ArrayBuffer>>;

/** Reads entries of a zip from `writeZip` off the disk, each when it is asked for, and checks their checksums. */
export async function openZip(path: string): Promise<ReadEntry> {
  const zip = await openAsBlob(path);
  const bytesAt = async (start: number, length: number): Promise<Buffer> =>
    Buffer.from(await zip.slice(start, start + length).arrayBuffer());

  const end = await bytesAt(Math.max(0, zip.size - END_BYTES), END_BYTES);
  if (end.length < END_BYTES || end.readUInt32LE() !== END) throw new Error("it is cut off, or is no zip");
  const directory = await bytesAt(end.readUInt32LE(16), end.readUInt32LE(12));
  const entries = new Map<string, number[]>();
  for (let at = 0; at < directory.length; ) {
    const [name, extra, comment] = [28, 30, 32].map((field) => directory.readUInt16LE(at + field));
    const fields = [16, 20, 24, 42].map((field) => directory.readUInt32LE(at + field));
    at += DIRECTORY_ENTRY_BYTES;
    entries.set(directory.toString("utf8", at, at + name), fields);
    at += name + extra + comment;
  }

  return async (name) => {
    const entry = entries.get(name);
    if (!entry) throw new Error(`it lacks ${name}`);
    const [checksum, packedSize, size, offset] = entry;
    try {
      const header = await bytesAt(offset, HEADER_BYTES);
      const start = offset + HEADER_BYTES + header.readUInt16LE(26) + header.readUInt16LE(28);
      const content = inflateRawSync(await bytesAt(start, packedSize), { maxOutputLength: size + 1 });
      if (crc32(content) === checksum) return content;
    } catch {
      // Whatever zlib calls it, the cure is the same.
    }
    throw new Error(`its ${name} is damaged`);
  };
}
