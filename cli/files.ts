import { readFileSync } from "node:fs";
import { basename } from "node:path";
import type { InputFile } from "../core/formats/input-file.ts";
import { causeOf, Failure } from "./failure.ts";

function read(path: string): Uint8Array {
  try {
    return readFileSync(path);
  } catch (error) {
    throw new Failure(`Cannot read ${path}: ${causeOf(error)}.`);
  }
}

/** For `core`, whose refusals then name the path as it was typed. */
export function inputFile(path: string): InputFile {
  return { name: path, bytes: read(path) };
}

/** For a server, which has no business knowing the folder. */
export function asUpload({ name, bytes }: InputFile): File {
  return new File([new Uint8Array(bytes)], basename(name));
}

export function uploadFile(path: string): File {
  return asUpload(inputFile(path));
}
