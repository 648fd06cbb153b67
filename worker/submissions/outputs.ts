/** A submission in R2: the file as it was sent, and its segments as they were read, so that no re-score reads it anew. */
import type { Submission } from "../../schema/tables/submissions.ts";
import type { Services } from "../services.ts";
import { openFile, readJson, writeFolder } from "../storage/folders.ts";

export interface Output {
  bytes: Uint8Array;
  lines: string[];
}

export function storeOutput(services: Services, { bytes, lines }: Output): Promise<string> {
  return writeFolder(services, "submissions", { file: bytes, "lines.json": JSON.stringify(lines) });
}

export function loadLines(services: Services, { folder }: Pick<Submission, "folder">): Promise<string[]> {
  return readJson(services, folder, "lines.json");
}

export function openSentFile(services: Services, { folder }: Submission): Promise<R2ObjectBody> {
  return openFile(services, folder, "file");
}
