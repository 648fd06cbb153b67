/** A submission in R2: the file as it was sent, and its segments as they were read, so that no re-score reads it anew. */

import { jsonPieces } from "../../core/base/json-pieces.ts";
import { fingerprintOf } from "../../core/flags/fingerprint.ts";
import { type Submission, submissions } from "../../schema/tables/submissions.ts";
import { among, type Database } from "../platform/database.ts";
import { fillFolder, openFile, readLongJson, reserveFolders, streamItems } from "../platform/folders.ts";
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

export function reserveOutputFolders(services: Services, count: number): Promise<string[]> {
  return reserveFolders(services, "submissions", count);
}

export async function storeOutput(services: Services, folder: string, { bytes, lines }: Output): Promise<StoredFile> {
  const fingerprint = await driveRead(fingerprintOf(lines));
  await fillFolder(services, folder, { file: bytes, "lines.json": jsonPieces(lines) });
  return { folder, fingerprint };
}

/** Finds where the outputs of these submissions are stored, by their ids. */
export async function findOutputFiles(db: Database, ids: string[]): Promise<Map<string, Pick<Submission, "folder">>> {
  const { id, folder } = submissions;
  const rows = ids.length > 0 ? await db.select({ id, folder }).from(submissions).where(among(id, ids)) : [];
  return new Map(rows.map((row) => [row.id, row]));
}

export function loadLines(services: Services, { folder }: Pick<Submission, "folder">): Promise<string[]> {
  return readLongJson(services, folder, "lines.json");
}

export function streamLines(services: Services, { folder }: Pick<Submission, "folder">): AsyncGenerator<string> {
  return streamItems(services, folder, "lines.json");
}

/** Gives an output's lines with all but those of `segments` left empty. It reads no further than the last of these. */
export async function loadLinesAt(
  services: Services,
  submission: Pick<Submission, "folder">,
  segments: readonly number[],
): Promise<string[]> {
  const wanted = new Set(segments);
  const lines: string[] = [];
  if (wanted.size === 0) return lines;
  for await (const line of streamLines(services, submission)) {
    lines.push(wanted.delete(lines.length) ? line : "");
    if (wanted.size === 0) break;
  }
  return lines;
}

export function openSentFile(services: Services, { folder }: Submission): Promise<R2ObjectBody> {
  return openFile(services, folder, "file");
}

export async function loadOutput(services: Services, submission: Submission): Promise<Output> {
  const file = await openSentFile(services, submission);
  return { bytes: await file.bytes(), lines: await loadLines(services, submission) };
}
