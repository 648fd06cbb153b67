import { readFileSync } from "node:fs";
import { basename } from "node:path";
import type { InputFile } from "../../core/formats/files/input-file.ts";
import { NO_LIMITS } from "../../core/formats/files/limits.ts";
import type { TestSetFiles } from "../../core/formats/test-set.ts";
import { joinYears } from "../../core/formats/years.ts";
import type { TestSetOptions } from "./options.ts";
import { causeOf, Failure } from "./terminal.ts";

function read(path: string): Uint8Array {
  try {
    return readFileSync(path);
  } catch (error) {
    throw new Failure(`Cannot read ${path}: ${causeOf(error)}.`);
  }
}

/** Reads a file for `core`, whose refusals then name the path as it was typed. */
export function inputFile(path: string): InputFile {
  return { name: path, bytes: read(path) };
}

/** Reads one file, or joins the years of one test set or output. */
export function joinedFile(paths: string[]): InputFile {
  return joinYears(paths.map(inputFile), { limits: NO_LIMITS });
}

/** Drops the folder from the file's name, since a server has no business knowing it. */
export function asUpload({ name, bytes }: InputFile): File {
  return new File([new Uint8Array(bytes)], basename(name));
}

export function uploadFile(path: string): File {
  return asUpload(inputFile(path));
}

/** Reads the files that the options name. */
export function openTestSet(options: Omit<TestSetOptions, "langs">): Omit<TestSetFiles, "langs"> {
  const optional = (path?: string): InputFile | undefined => (path === undefined ? undefined : inputFile(path));
  return {
    testset: options.testset && joinedFile(options.testset),
    source: optional(options.source),
    references: (options.reference ?? []).map(inputFile),
    terms: optional(options.terms),
    docs: optional(options.docs),
  };
}
