/**
 * Everything in R2 lives in a folder with a random name, written once, before the D1 row that points to it.
 * A crash or a refusal in between leaves a folder that nothing points to. So each is noted as loose first,
 * and an hour later the sweep deletes it unless a row has come to point to it. Replaced folders go the same way.
 */

import { and, isNotNull, lte, notInArray, type SQL, sql } from "drizzle-orm";
import { parseJsonPieces, streamJsonItems } from "../../core/base/json-pieces.ts";
import { boards, publications } from "../../schema/tables/boards.ts";
import { externalJobs } from "../../schema/tables/external-metrics.ts";
import { handoutFiles } from "../../schema/tables/handouts.ts";
import { campaigns } from "../../schema/tables/human-evaluation.ts";
import { looseFolders } from "../../schema/tables/platform.ts";
import { jobs, submissions } from "../../schema/tables/submissions.ts";
import { testSets, versions } from "../../schema/tables/test-sets.ts";
import type { Platform } from "./bindings.ts";
import type { Content } from "./bucket.ts";
import { among, type Database, type Statement } from "./database.ts";
import { randomHex } from "./ids.ts";

const GRACE_MS = 60 * 60_000;
const FOLDERS_PER_SWEEP = 500;
const RANGE_BYTES = 2 ** 19;

const FOLDER_OWNERS = [
  testSets,
  versions,
  handoutFiles,
  submissions,
  jobs,
  externalJobs,
  boards,
  publications,
  campaigns,
];

type FolderOwner = (typeof FOLDER_OWNERS)[number];

/** Names new folders, and notes them as loose in one call to D1. */
export async function reserveFolders({ db }: Platform, kind: string, count: number): Promise<string[]> {
  if (count === 0) return [];
  const folders = Array.from({ length: count }, () => `${kind}/${randomHex(16)}`);
  await db
    .insert(looseFolders)
    .select(sql`select value, ${Date.now() + GRACE_MS} from json_each(${JSON.stringify(folders)})`);
  return folders;
}

export async function fillFolder(
  { objects }: Platform,
  reserved: string,
  files: Record<string, Content>,
): Promise<void> {
  await Promise.all(Object.entries(files).map(([name, content]) => objects.create(`${reserved}/${name}`, content)));
}

export async function writeFolder(platform: Platform, kind: string, files: Record<string, Content>): Promise<string> {
  const [folder] = await reserveFolders(platform, kind, 1);
  await fillFolder(platform, folder, files);
  return folder;
}

/** Gives what `take` makes of a file. After a passing error, `take` starts again from the first byte. */
export function readFile<Value>(
  { objects }: Platform,
  folder: string,
  name: string,
  take: (file: R2ObjectBody) => Promise<Value>,
  range?: R2Range,
): Promise<Value> {
  const takeFound = (file: R2ObjectBody | null): Promise<Value> => {
    // The folder's name is left out: it is the key to the object, and this message reaches logs.
    if (!file) throw new Error(`A stored ${name} is missing from R2.`);
    return take(file);
  };
  return objects.read(`${folder}/${name}`, takeFound, range);
}

/** Opens a file whose body is passed on as a stream. An error in the middle of that body is not retried. */
export function openFile(platform: Platform, folder: string, name: string, range?: R2Range): Promise<R2ObjectBody> {
  return readFile(platform, folder, name, async (file) => file, range);
}

export function readBytes(platform: Platform, folder: string, name: string, range?: R2Range): Promise<Uint8Array> {
  return readFile(platform, folder, name, (file) => file.bytes(), range);
}

export function readJson<Value>(platform: Platform, folder: string, name: string): Promise<Value> {
  return readFile(platform, folder, name, (file) => file.json<Value>());
}

/**
 * Reads a file's text a range at a time. Each range is retried by itself, and no connection stays open while the caller
 * works on the text.
 */
async function* textsOf(platform: Platform, folder: string, name: string): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  const take = async (file: R2ObjectBody): Promise<[Uint8Array, number]> => [await file.bytes(), file.size];
  for (let offset = 0, size = 1; offset < size; offset += RANGE_BYTES) {
    const [bytes, total] = await readFile(platform, folder, name, take, { offset, length: RANGE_BYTES });
    size = total;
    yield decoder.decode(bytes, { stream: true });
  }
}

/** Reads a test set or an output. It takes longer than `readJson` does, and half the memory. */
export function readLongJson<Value, Item>(
  platform: Platform,
  folder: string,
  name: string,
  onItem?: (item: Item) => void,
): Promise<Value> {
  return parseJsonPieces(textsOf(platform, folder, name), onItem);
}

/** Gives the items of a JSON file's outermost lists in turn, so that the file is never in memory whole. */
export function streamItems<Item>(platform: Platform, folder: string, name: string): AsyncGenerator<Item> {
  return streamJsonItems(textsOf(platform, folder, name));
}

/** Notes the folders of these rows as loose. Put it before the statement that deletes the rows or repoints them. */
export function loosenFolders(db: Database, owner: FolderOwner, rows: SQL | undefined): Statement {
  const dueAt = Date.now() + GRACE_MS;
  const folders = sql`select ${owner.folder}, ${dueAt} from ${owner} where ${and(rows, isNotNull(owner.folder))}`;
  return db.insert(looseFolders).select(folders).onConflictDoUpdate({ target: looseFolders.folder, set: { dueAt } });
}

export async function deleteLooseFolders({ db, objects }: Platform, now: number): Promise<void> {
  const isDue = lte(looseFolders.dueAt, now);
  if (!(await db.select().from(looseFolders).where(isDue).get())) return;
  const isUnowned = sql.join(
    FOLDER_OWNERS.map((owner) =>
      notInArray(looseFolders.folder, db.select({ folder: owner.folder }).from(owner).where(isNotNull(owner.folder))),
    ),
    sql` and `,
  );
  const [, unowned] = await db.batch([
    db.delete(looseFolders).where(and(isDue, sql`not (${isUnowned})`)),
    db.select().from(looseFolders).where(isDue).limit(FOLDERS_PER_SWEEP),
  ]);
  const folders = unowned.map(({ folder }) => folder);
  for (const folder of folders) {
    const listing = await objects.list({ prefix: `${folder}/` });
    if (listing.objects.length) await objects.delete(listing.objects.map(({ key }) => key));
  }
  await db.delete(looseFolders).where(among(looseFolders.folder, folders));
}
