/** Writes and reads a zip one entry at a time, since a backup may be larger than memory. */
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
import { type FileEntry, Reader, Uint8ArrayReader, ZipReader, ZipWriter } from "@zip.js/zip.js";
import { causeOf, Failure } from "../../terminal/terminal.ts";

const INTERRUPTIONS = ["SIGINT", "SIGTERM"];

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
      await zip.add(name, new Uint8ArrayReader(Buffer.from(content)));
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
