/** A submission in R2: the file as it was sent, and its segments as they were read, so that no re-score reads it anew. */
import { jsonPieces } from "../../../core/base/json-pieces.ts";
import type { Submission } from "../../../schema/tables/submissions.ts";
import type { Services } from "../../platform/services.ts";
import { openFile, readLongJson, writeFolder } from "../../platform/storage/folders.ts";

export interface Output {
  bytes: Uint8Array;
  lines: string[];
}

export function storeOutput(services: Services, { bytes, lines }: Output): Promise<string> {
  return writeFolder(services, "submissions", { file: bytes, "lines.json": jsonPieces(lines) });
}

export function loadLines(services: Services, { folder }: Pick<Submission, "folder">): Promise<string[]> {
  return readLongJson(services, folder, "lines.json");
}

/** Gives nothing where the lines take more than `mostBytes`. */
export async function loadLinesUpTo(
  services: Services,
  folder: string,
  mostBytes: number,
): Promise<string[] | undefined> {
  const object = await openFile(services, folder, "lines.json");
  if (object.size <= mostBytes) return object.json<string[]>();
  await object.body.cancel();
  return undefined;
}

export function openSentFile(services: Services, { folder }: Submission): Promise<R2ObjectBody> {
  return openFile(services, folder, "file");
}

export async function loadOutput(services: Services, submission: Submission): Promise<Output> {
  const file = await openSentFile(services, submission);
  return { bytes: await file.bytes(), lines: await loadLines(services, submission) };
}
