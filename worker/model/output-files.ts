/** A submission in R2: the file as it was sent, and its segments as they were read, so that no re-score reads it anew. */
import { jsonPieces } from "../../core/base/json-pieces.ts";
import { fingerprintOf } from "../../core/flags/fingerprint.ts";
import type { Submission } from "../../schema/tables/submissions.ts";
import { openFile, readLongJson, streamItems, writeFolder } from "../platform/folders.ts";
import { driveRead } from "../platform/pacing.ts";
import type { Services } from "./services.ts";

export interface Output {
  bytes: Uint8Array;
  lines: string[];
}

export interface StoredFile {
  folder: string;
  fingerprint: string;
}

export async function storeOutput(services: Services, { bytes, lines }: Output): Promise<StoredFile> {
  const fingerprint = await driveRead(fingerprintOf(lines));
  const folder = await writeFolder(services, "submissions", { file: bytes, "lines.json": jsonPieces(lines) });
  return { folder, fingerprint };
}

export function loadLines(services: Services, { folder }: Pick<Submission, "folder">): Promise<string[]> {
  return readLongJson(services, folder, "lines.json");
}

export function streamLines(services: Services, { folder }: Pick<Submission, "folder">): AsyncGenerator<string> {
  return streamItems(services, folder, "lines.json");
}

export function openSentFile(services: Services, { folder }: Submission): Promise<R2ObjectBody> {
  return openFile(services, folder, "file");
}

export async function loadOutput(services: Services, submission: Submission): Promise<Output> {
  const file = await openSentFile(services, submission);
  return { bytes: await file.bytes(), lines: await loadLines(services, submission) };
}
