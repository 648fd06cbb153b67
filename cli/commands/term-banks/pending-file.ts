import { closeSync, existsSync, openSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { causeOf, Failure } from "../../terminal/terminal.ts";

const BUFFERED_CHARACTERS = 1 << 18;

/** A pending file takes its name only once it is whole, so that a failed run leaves nothing to train on by mistake. */
class PendingFile {
  readonly #path: string;
  readonly #partial: string;
  readonly #descriptor: number;
  #buffer = "";

  constructor(path: string) {
    this.#path = path;
    this.#partial = `${path}.${process.pid}.partial`;
    this.#descriptor = this.#attempt(() => {
      if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) throw new Error("it is not a plain file");
      return openSync(this.#partial, "wx");
    });
  }

  write(text: string): void {
    this.#buffer += text;
    if (this.#buffer.length > BUFFERED_CHARACTERS) this.flush();
  }

  finish(): void {
    this.#attempt(() => renameSync(this.#partial, this.#path));
  }

  /** Removes what was written, unless it was finished. */
  close(): void {
    closeSync(this.#descriptor);
    rmSync(this.#partial, { force: true });
  }

  flush(): void {
    this.#attempt(() => writeFileSync(this.#descriptor, this.#buffer));
    this.#buffer = "";
  }

  #attempt<Result>(step: () => Result): Result {
    try {
      return step();
    } catch (error) {
      throw new Failure(`Cannot write ${this.#path}: ${causeOf(error)}.`);
    }
  }
}

/** The files are kept only if `write` succeeds. */
export async function writeWhole<Result>(
  paths: string[],
  write: (files: PendingFile[]) => Promise<Result>,
): Promise<Result> {
  const files: PendingFile[] = [];
  try {
    for (const path of paths) files.push(new PendingFile(path));
    const result = await write(files);
    for (const file of files) file.flush();
    for (const file of files) file.finish();
    return result;
  } finally {
    for (const file of files) file.close();
  }
}

/** Refuses an output path that is also an input or another output, so that a typing error cannot replace a corpus. */
export function requireOwnFiles(outputs: string[], inputs: (string | undefined)[]): void {
  const placeOf = (path: string): string =>
    existsSync(path) && statSync(path).isFile() ? realpathSync(path) : resolve(path);
  const taken = new Set(inputs.filter((path) => path !== undefined).map(placeOf));
  for (const path of outputs) {
    if (taken.has(placeOf(path))) throw new Failure(`${path} is named twice. Give each output a file of its own.`);
    taken.add(placeOf(path));
  }
}
