import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { count } from "../../../core/formats/wording.ts";
import { causeOf, Failure } from "../../terminal/failure.ts";

export interface NamedLines {
  name: string;
  lines: Iterator<string, undefined> | AsyncIterator<string, undefined>;
}

export function linesOfFile(path: string): NamedLines {
  return { name: path, lines: streamLines(path) };
}

/** The lines of a file, each with its line end, so that joining them gives the file. Only LF ends a line. */
async function* streamLines(path: string): AsyncGenerator<string, undefined> {
  const file = createReadStream(path);
  // An error in the pipeline is thrown where its last stream is read.
  const bytes = path.endsWith(".gz") ? pipeline(file, createGunzip(), () => {}) : file;
  const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
  let rest = "";
  try {
    for await (const chunk of bytes) {
      const [first, ...others] = decoder.decode(chunk, { stream: true }).split("\n");
      rest += first;
      for (const next of others) {
        yield `${rest}\n`;
        rest = next;
      }
    }
    rest += decoder.decode();
  } catch (error) {
    throw new Failure(`Cannot read ${path}: ${causeOf(error)}.`);
  }
  if (rest) yield rest;
}

/** The first line of each file, then the second of each, and so on. One may end in more blank lines than another. */
export async function* streamInStep(files: NamedLines[]): AsyncGenerator<string[]> {
  try {
    let read = 0;
    for (;;) {
      const row = await Promise.all(files.map(async ({ lines }) => (await lines.next()).value));
      const lines = row.filter((line) => line !== undefined);
      if (lines.length === 0) return;
      if (lines.length === files.length) {
        read++;
        yield lines;
        continue;
      }
      const longer = files.find((_, index) => row[index]?.trim())?.name;
      if (longer) {
        const ended = files[row.indexOf(undefined)].name;
        throw new Failure(`${ended} ends after ${count(read, "line")}, and ${longer} goes on. They must be parallel.`);
      }
    }
  } finally {
    await Promise.all(files.map(({ lines }) => lines.return?.()));
  }
}
