/** Stores and finds the files that a condition hands out. Each has a folder of its own in R2, which omits its name. */

import { and, eq, type SQL } from "drizzle-orm";
import { count, quote } from "../../../core/base/wording.ts";
import { LIMITS } from "../../../core/formats/files/limits.ts";
import { HandoutName, type HandoutView, type NewHandout, type StoredHandout } from "../../../schema/api/handouts.ts";
import { toTime } from "../../../schema/api/instant.ts";
import type { Board } from "../../../schema/tables/boards.ts";
import { type HandoutFile, handoutFiles } from "../../../schema/tables/handouts.ts";
import type { TestSetRow } from "../../../schema/tables/test-sets.ts";
import { boardOf } from "../../model/boards.ts";
import { logged } from "../../model/log.ts";
import { isPublic } from "../../model/policy.ts";
import type { ApiContext } from "../../model/router.ts";
import type { Services } from "../../model/services.ts";
import { scanVersion } from "../../model/test-set-files.ts";
import { newestVersion } from "../../model/test-sets.ts";
import { among, type Database, type Statement } from "../../platform/database.ts";
import { ApiError, notFound } from "../../platform/errors.ts";
import { loosenFolders, openFile, writeFolder } from "../../platform/folders.ts";
import { inputFile } from "../../platform/forms.ts";
import { sha256 } from "../../platform/ids.ts";

const CONTENT = "content";

const isNamed = (board: Board, name: string): SQL | undefined =>
  and(eq(handoutFiles.boardId, board.id), eq(handoutFiles.name, name));

export const isOnBoards = (boards: Board[]): SQL =>
  among(
    handoutFiles.boardId,
    boards.map(({ id }) => id),
  );

export function handoutsOn(db: Database, boards: Board[]): Promise<HandoutFile[]> {
  return db.select().from(handoutFiles).where(isOnBoards(boards)).orderBy(handoutFiles.name);
}

export function viewHandout(set: TestSetRow, { condition }: Board, file: HandoutFile): HandoutView {
  const { name, bytes, sha256, uploadedAt } = file;
  return { testSet: set.slug, condition, name, bytes, sha256, uploadedAt: toTime(uploadedAt) };
}

export async function requireHandout(db: Database, board: Board, name: string): Promise<HandoutFile> {
  const file = await db.select().from(handoutFiles).where(isNamed(board, name.normalize())).get();
  if (!file) throw notFound(`file ${quote(name)} in the hand-out of ${quote(board.condition)}`);
  return file;
}

export function openHandout(services: Services, file: HandoutFile): Promise<R2ObjectBody> {
  return openFile(services, file.folder, CONTENT);
}

export function deleteHandouts(db: Database, which: SQL | undefined): [Statement, Statement] {
  return [loosenFolders(db, handoutFiles, which), db.delete(handoutFiles).where(which)];
}

export async function removeHandout(c: ApiContext, board: Board, asked: string): Promise<void> {
  const { db } = c.var.services;
  const { name } = await requireHandout(db, board, asked);
  await db.batch([
    ...deleteHandouts(db, isNamed(board, name)),
    ...logged(c, "handout.remove", { testSet: c.var.set.slug, condition: board.condition, name }),
  ]);
}

/** About this many references are looked for, each by its start. A very short one could stand anywhere. */
const PROBES = { count: 40, shortest: 20, longest: 200 };
/** Sample translations may repeat some references, but they never repeat this share. */
const MOST_REPEATED = 0.8;
/** JSON, XML or CSV may escape these characters, so only the stretches between them are looked for. */
const ESCAPED = /["'\\/<>&\p{Cc}]/u;

/** Python's `json.dump` writes every letter outside ASCII as an escape, such as `\u00e9`. */
function withoutUnicodeEscapes(text: string): string {
  return text.replace(/\\u([\da-f]{4})/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
}

/** Teams can fetch a file as soon as it is stored, so choosing the test set's own file by mistake could not be undone. */
async function refuseReferences(services: Services, set: TestSetRow, bytes: Uint8Array): Promise<void> {
  const step = Math.ceil(set.segments / PROBES.count);
  const probes: string[] = [];
  await scanVersion(services, await newestVersion(services.db, set), ({ source, references }, index) => {
    const probe = index % step === 0 ? (references.at(0) ?? "").trim().slice(0, PROBES.longest) : "";
    if (probe.length >= PROBES.shortest && !source.includes(probe)) probes.push(probe);
  });
  const text = withoutUnicodeEscapes(new TextDecoder().decode(bytes));
  const found = probes.filter((probe) => probe.split(ESCAPED).every((stretch) => text.includes(stretch)));
  if (found.length <= MOST_REPEATED * probes.length) return;
  const detail = `The file holds the references of ${set.slug}, which stay hidden until its release. Check that it is the right file.`;
  throw new ApiError(422, "holds_references", detail);
}

function requireName(given: string): string {
  const { data, error } = HandoutName.safeParse(given);
  if (data) return data;
  const detail = `Teams could not safely save a file as ${quote(given)}. ${error?.issues[0].message} Give it another name.`;
  throw new ApiError(422, "unsafe_name", detail);
}

/** Names that differ only in their capitals are one name, as they are on most of the teams' computers. */
export async function storeHandout(c: ApiContext, form: NewHandout): Promise<StoredHandout> {
  const { services, set } = c.var;
  const { db } = services;
  const board = boardOf(set.boards, form.condition);
  const { name: ownName, bytes } = inputFile(form.file);
  const name = requireName(form.name ?? ownName);
  if (bytes.length === 0) throw new ApiError(422, "empty_file", "The file is empty. Check that it was saved in full.");
  if (bytes.length > LIMITS.fileBytes) {
    const detail = `The file has ${count(bytes.length, "byte")}, and the limit is ${count(LIMITS.fileBytes, "byte")}. Zip it, or split it.`;
    throw new ApiError(413, "file_too_large", detail);
  }

  const present = await handoutsOn(db, [board]);
  const earlier = present.find((file) => file.name.toLowerCase() === name.toLowerCase());
  if (!earlier && present.length >= LIMITS.handoutFiles) {
    const detail = `A condition hands out at most ${count(LIMITS.handoutFiles, "file")}. Remove one, or put several in a zip.`;
    throw new ApiError(409, "too_many_files", detail);
  }
  const hash = await sha256(bytes);
  if (earlier?.sha256 === hash && earlier.name === name) {
    return { ...viewHandout(set, board, earlier), outcome: "unchanged" };
  }
  if (!isPublic(set)) await refuseReferences(services, set, bytes);

  const folder = await writeFolder(services, "handouts", { [CONTENT]: bytes });
  const file = { boardId: board.id, name, bytes: bytes.length, sha256: hash, folder, uploadedAt: Date.now() };
  const details = { testSet: set.slug, condition: board.condition, name };
  await db.batch([
    ...deleteHandouts(db, isNamed(board, earlier?.name ?? name)),
    db.insert(handoutFiles).values(file),
    ...logged(c, earlier ? "handout.replace" : "handout.add", details),
  ]);
  return { ...viewHandout(set, board, file), outcome: earlier ? "replaced" : "added" };
}
