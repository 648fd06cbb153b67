/**
 * Saves an installation in a zip, and restores it. The zip holds a manifest, each table's rows in pages, and each
 * stored file under its key.
 */
import { statSync } from "node:fs";
import { parseResponse } from "hono/client";
import * as z from "zod";
import { count } from "../../../core/base/wording.ts";
import type { BackupStart } from "../../../worker/api-types.ts";
import { answer, type Printing } from "../../client/answer.ts";
import { type Connection, connectAsUser } from "../../client/connection.ts";
import { Outage } from "../../client/send.ts";
import { withProgressBar } from "../../terminal/progress-bar.ts";
import { causeOf, Failure } from "../../terminal/terminal.ts";
import { type AddEntry, openZip, type ReadEntry, writeZip } from "./zip.ts";

const MANIFEST = "backup.json";

/** Names from a backup go into the paths of API calls, where anything but a plain word could lead to another call. */
const Word = z.string().regex(/^\w[\w.-]*$/);

const StoredFile = z.object({ kind: Word, folder: Word, name: Word });

export const Manifest = z.object({
  id: Word,
  format: z.number(),
  createdAt: z.string(),
  /** The tables are restored in this order. */
  tables: z.array(z.object({ name: Word, pages: z.int().min(0), rows: z.int() })),
  files: z.array(StoredFile),
});

export const Page = z.array(z.record(z.string(), z.unknown()));

export type Manifest = z.infer<typeof Manifest>;
export type Page = z.infer<typeof Page>;
type StoredFile = z.infer<typeof StoredFile>;

const pathOfPage = (table: string, page: number): string => `tables/${table}/${page}.json`;

const pathOfFile = ({ kind, folder, name }: StoredFile): string => `files/${kind}/${folder}/${name}`;

export function summarise({ createdAt, tables, files }: Manifest): { summary: object; text: string } {
  const rows = Object.fromEntries(tables.map(({ name, rows }) => [name, rows]));
  return {
    summary: { createdAt, rows, files: files.length },
    text: `${count(rows.tasks, "task")} with ${count(rows.submissions, "submission")}, as of ${createdAt}`,
  };
}

/** This many transfers at once hide a distant server's latency. No more files than this are in memory. */
const AT_ONCE = 4;

/** Takes the files in their order. After a failure it starts no more, and throws once those under way have ended. */
function transferFiles(
  label: string,
  files: StoredFile[],
  transfer: (file: StoredFile) => Promise<unknown>,
): Promise<void> {
  return withProgressBar(label, files.length, async (bar) => {
    const waiting = files.values();
    const failures: unknown[] = [];
    async function work(): Promise<void> {
      for (const file of waiting) {
        if (failures.length) return;
        await transfer(file).then(
          () => bar.increment(),
          (error: unknown) => failures.push(error),
        );
      }
    }
    await Promise.all(Array.from({ length: AT_ONCE }, work));
    if (failures.length) throw failures[0];
  });
}

async function* pagesOf(
  { api }: Connection,
  { name, pages, through }: BackupStart["tables"][number],
): AsyncGenerator<Page> {
  yield* pages;
  if (through === null) return;
  for (let after: number | null = 0; after !== null; ) {
    const query: { after: number; through: number } = { after, through };
    const page = await parseResponse(api.backup.tables[":table"].$get({ param: { table: name }, query }));
    if (page.rows.length) yield page.rows;
    after = page.after;
  }
}

/** Lists the files in these folders, in their order. Other stored files are leftovers, or arrived after the backup began. */
async function filesIn({ api }: Connection, folders: Set<string>): Promise<StoredFile[]> {
  const stored: StoredFile[] = [];
  let cursor: string | undefined;
  do {
    const page = await parseResponse(api.backup.files.$get({ query: { cursor } }));
    stored.push(...page.keys.map((key) => key.split("/")).map(([kind, folder, name]) => ({ kind, folder, name })));
    cursor = page.cursor ?? undefined;
  } while (cursor);
  const byFolder = Map.groupBy(stored, ({ kind, folder }) => `${kind}/${folder}`);
  return [...folders].flatMap((folder) => {
    const files = byFolder.get(folder);
    if (!files) throw new Failure(`The server has lost the files of ${folder}, so a backup would not be whole.`);
    return files;
  });
}

async function copyInstallation(connection: Connection, add: AddEntry): Promise<Manifest> {
  const { backup } = connection.api;
  const start = await parseResponse(backup.$get());
  const tables: Manifest["tables"] = [];
  const folders = new Set<string>();
  for (const table of start.tables) {
    const copied = { name: table.name, pages: 0, rows: 0 };
    for await (const page of pagesOf(connection, table)) {
      await add(pathOfPage(table.name, copied.pages++), JSON.stringify(page));
      copied.rows += page.length;
      for (const { folder } of page) if (typeof folder === "string") folders.add(folder);
    }
    tables.push(copied);
  }
  // Files are fetched in the order of their tables, which puts snapshots early. A replaced snapshot lasts only an hour.
  const files = await filesIn(connection, folders);
  await transferFiles("Saving", files, async (file) => {
    const download = await backup.files[":kind"][":folder"][":name"].$get({ param: file });
    await add(pathOfFile(file), new Uint8Array(await download.arrayBuffer()));
  });
  const manifest = { ...start, tables, files };
  await add(MANIFEST, JSON.stringify(manifest));
  return manifest;
}

export async function backUp(file: string, options: Printing): Promise<void> {
  const connection = connectAsUser();
  const { summary, text } = summarise(await writeZip(file, (add) => copyInstallation(connection, add)));
  const { size } = statSync(file);
  answer(options, { file, bytes: size, ...summary }, `Saved ${text}, in ${file} (${(size / 1e6).toFixed(1)} MB).`);
}

interface Backup {
  manifest: Manifest;
  read: ReadEntry;
}

async function* pagesIn({ manifest, read }: Backup): AsyncGenerator<{ table: string; rows: Page }> {
  for (const { name, pages } of manifest.tables) {
    for (let page = 0; page < pages; page++) {
      yield { table: name, rows: Page.parse(JSON.parse(String(await read(pathOfPage(name, page))))) };
    }
  }
}

/** Reads the whole backup once, so that a bad file is refused before the server hears of it. */
async function openBackup(file: string): Promise<Backup> {
  try {
    if (!statSync(file).isFile()) throw new Error("it is not a file");
    const read = await openZip(file);
    const manifest = Manifest.safeParse(JSON.parse(String(await read(MANIFEST)))).data;
    if (!manifest) throw new Error(`its ${MANIFEST} is not Termboard's`);
    for (const stored of manifest.files) await read(pathOfFile(stored));
    for await (const _ of pagesIn({ manifest, read }));
    return { manifest, read };
  } catch (error) {
    throw new Failure(
      `Cannot restore ${file}: ${causeOf(error)}. Give a whole file from \`termboard backup\`. Nothing was changed.`,
    );
  }
}

async function sendBackup({ api }: Connection, { manifest, read }: Backup): Promise<void> {
  const { files, tables, finish } = api.restore[":backup"];
  const backup = manifest.id;
  const query = { format: manifest.format };
  await transferFiles("Restoring", manifest.files, async (file) => {
    const init = { body: await read(pathOfFile(file)) };
    await files[":kind"][":folder"][":name"].$put({ param: { backup, ...file }, query }, { init });
  });
  for await (const { table, rows } of pagesIn({ manifest, read })) {
    await tables[":table"].$put({ param: { backup, table }, query, json: { rows } });
  }
  await finish.$post({ param: { backup } });
}

export async function restore(file: string, options: Printing): Promise<void> {
  const connection = connectAsUser();
  const backup = await openBackup(file);
  try {
    await sendBackup(connection, backup);
  } catch (error) {
    throw error instanceof Outage
      ? new Failure(`${error.message}\nRun the same command again to finish the restore.`)
      : error;
  }
  const { summary, text } = summarise(backup.manifest);
  answer(options, summary, `Restored ${text}, at ${connection.origin}.`);
}
