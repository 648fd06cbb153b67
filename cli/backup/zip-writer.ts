import { closeSync, fsyncSync, openSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { promisify } from "node:util";
import { crc32, deflateRaw } from "node:zlib";
import { Zip, type ZipInputFile } from "fflate";
import { causeOf, Failure } from "../failure.ts";

const DEFLATED = 8;
/** fflate writes no Zip64, and past these its numbers wrap round without a word. */
const [MOST_ENTRIES, MOST_BYTES] = [0xffff, 0xffffffff];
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

  let [entries, bytes] = [0, 0];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    bytes += chunk.length;
    if (entries > MOST_ENTRIES || bytes > MOST_BYTES) {
      throw new Failure("The installation is past what one backup can hold: 65,535 files, and 4 GB when packed.");
    }
    onDisk(() => writeFileSync(descriptor, chunk));
  });
  try {
    const result = await fill(async (filename, content) => {
      // fflate's own ZipDeflate would keep the buffers of every entry until the end.
      const packed = await promisify(deflateRaw)(content);
      const entry: ZipInputFile = {
        filename,
        size: Buffer.byteLength(content),
        crc: crc32(content),
        compression: DEFLATED,
      };
      entries++;
      zip.add(entry);
      entry.ondata?.(null, packed, true);
    });
    zip.end();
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
