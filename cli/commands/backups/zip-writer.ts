import { closeSync, fsyncSync, openSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { Uint8ArrayReader, ZipWriter } from "@zip.js/zip.js";
import { causeOf, Failure } from "../../terminal/failure.ts";

const INTERRUPTIONS = ["SIGINT", "SIGTERM"];

export type AddEntry = (path: string, content: string | Uint8Array) => Promise<void>;

/** Each entry goes to the disk as it is added. The zip is its owner's alone, and gets its name only once it is whole. */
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
