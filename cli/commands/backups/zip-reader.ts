import { fstatSync, openSync, readSync } from "node:fs";
import { type FileEntry, Reader, ZipReader } from "@zip.js/zip.js";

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

/** Reads entries off the disk, each when it is asked for, and checks their checksums. */
export async function openZip(path: string): Promise<ReadEntry> {
  const zip = new ZipReader(new DiskReader(path), { checkCrc32: true, useWebWorkers: false });
  const listed = await zip.getEntries().catch(() => {
    throw new Error("it is cut off, or is no zip");
  });
  const entries = new Map<string, FileEntry>(
    listed.flatMap((entry) => (entry.directory ? [] : [[entry.filename, entry]])),
  );
  return async (name) => {
    const entry = entries.get(name);
    if (!entry) throw new Error(`it lacks ${name}`);
    const content = await entry.arrayBuffer().catch(() => {
      throw new Error(`its ${name} is damaged`);
    });
    return Buffer.from(content);
  };
}
