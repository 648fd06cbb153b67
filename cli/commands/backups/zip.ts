/**
 * Writes and reads a zip one entry at a time, since a backup may be larger than memory. The library keeps the zip's
 * directory. Node's zlib packs and unpacks each entry in one call, which takes a fraction of the time of the library's streams.
 */
import {
  closeSync,
  fstatSync,
  fsyncSync,
  openSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { promisify } from "node:util";
import { crc32, deflateRaw, inflateRaw } from "node:zlib";
import { type FileEntry, Reader, Uint8ArrayReader, ZipReader, ZipWriter } from "@zip.js/zip.js";
import { causeOf, Failure } from "../../terminal/terminal.ts";

const INTERRUPTIONS = ["SIGINT", "SIGTERM"];

const [deflate, inflate] = [promisify(deflateRaw), promisify(inflateRaw)];

/** This is the number by which a zip names the method. */
const DEFLATE = 8;

/** zlib's usual level takes three times as long as this one, for a file that is a tenth smaller. */
const LEVEL = 1;

/** With room for its whole result, zlib needs one turn on its thread and no copy. */
const chunkFor = (bytes: number): number => Math.min(bytes + 1024, 2 ** 24);

export type AddEntry = (path: string, content: string | Uint8Array) => Promise<void>;

/** Each entry goes to the disk as it is added. Only its owner can read the zip, which gets its name only once it is whole. */
export async function writeZip<Result>(path: string, fill: (add: AddEntry) => Promise<Result>): Promise<Result> {
  function onDisk<Value>(act: () => Value): Value {
    try {
      return act();
    } catch (error) {
      throw new Failure(`Cannot write in the folder of ${path}: ${causeOf(error)}.`);
    }
  }
  // The rename would replace a device or a pipe, and fail on a folder only after all the work.
  if (onDisk(() => statSync(path, { throwIfNoEntry: false }))?.isFile() === false) {
    throw new Failure(`Cannot write ${path}: it is not a file.`);
  }
  const partial = `${path}.${crypto.randomUUID().slice(0, 8)}.partial`;
  const descriptor = onDisk(() => openSync(partial, "wx", 0o600));
  const discard = (): void => rmSync(partial, { force: true });
  function interrupt(signal: NodeJS.Signals): void {
    discard();
    process.kill(process.pid, signal);
  }
  for (const signal of INTERRUPTIONS) process.once(signal, interrupt);

  const disk = new WritableStream<Uint8Array>({ write: (chunk) => onDisk(() => writeFileSync(descriptor, chunk)) });
  const zip = new ZipWriter(disk, { useWebWorkers: false });
  try {
    const result = await fill(async (name, content) => {
      const bytes = typeof content === "string" ? Buffer.from(content) : content;
      const packed = await deflate(bytes, { level: LEVEL, chunkSize: chunkFor(bytes.length) });
      const entry = { compressionMethod: DEFLATE, uncompressedSize: bytes.length, crc32: crc32(bytes) };
      await zip.add(name, new Uint8ArrayReader(packed), { passThrough: true, ...entry });
    });
    await zip.close();
    onDisk(() => {
      fsyncSync(descriptor);
      renameSync(partial, path);
    });
    return result;
  } finally {
    closeSync(descriptor);
    discard();
    for (const signal of INTERRUPTIONS) process.off(signal, interrupt);
  }
}

export type ReadEntry = (path: string) => Promise<Buffer<ArrayBuffer>>;

class DiskReader extends Reader<string> {
  readonly #descriptor: number;

  constructor(path: string) {
    super(path);
    this.#descriptor = openSync(path, "r");
    this.size = fstatSync(this.#descriptor).size;
  }

  override async readUint8Array(position: number, length: number): Promise<Uint8Array> {
    const bytes = new Uint8Array(length);
    return bytes.subarray(0, readSync(this.#descriptor, bytes, { position }));
  }
}

/** An entry's header has this many bytes, and ends with the lengths of its name and its extra field, which follow it. */
const HEADER_BYTES = 30;

async function unpack(disk: DiskReader, entry: FileEntry): Promise<Buffer<ArrayBuffer>> {
  // A backup that was zipped anew by another program may use another method.
  if (entry.compressionMethod !== DEFLATE) return Buffer.from(await entry.arrayBuffer());
  const header = Buffer.from(await disk.readUint8Array(entry.offset, HEADER_BYTES));
  const start = entry.offset + HEADER_BYTES + header.readUInt16LE(26) + header.readUInt16LE(28);
  const packed = await disk.readUint8Array(start, entry.compressedSize);
  const content = await inflate(packed, { chunkSize: chunkFor(entry.uncompressedSize) });
  if (crc32(content) !== entry.crc32) throw new Error("The checksum differs.");
  return content;
}

/** Reads entries off the disk, each when it is asked for, and checks their checksums. */
export async function openZip(path: string): Promise<ReadEntry> {
  const disk = new DiskReader(path);
  const zip = new ZipReader(disk, { checkCrc32: true, useWebWorkers: false });
  const listed = await zip.getEntries().catch(() => {
    throw new Error("it is cut off, or is no zip");
  });
  const entries = new Map<string, FileEntry>(
    listed.flatMap((entry) => (entry.directory ? [] : [[entry.filename, entry]])),
  );
  return async (name) => {
    const entry = entries.get(name);
    if (!entry) throw new Error(`it lacks ${name}`);
    return unpack(disk, entry).catch(() => {
      throw new Error(`its ${name} is damaged`);
    });
  };
}
