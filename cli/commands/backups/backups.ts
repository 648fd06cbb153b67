/**
 * Saves an installation in a zip, and restores it. The zip holds a manifest, each table's rows in pages, and each
 * stored file under its key.
 */
import { statSync } from "node:fs";
import { getMultipartBoundary, parseMultipart } from "@remix-run/multipart-parser";
import { parseResponse } from "hono/client";
import * as z from "zod";
import { count } from "../../../core/base/wording.ts";
import { BUNDLE } from "../../../core/formats/files/limits.ts";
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

interface SizedFile {
  file: StoredFile;
  bytes: number;
}

const pathOfPage = (table: string, page: number): string => `tables/${table}/${page}.json`;

const keyOf = ({ kind, folder, name }: StoredFile): string => `${kind}/${folder}/${name}`;

const pathOfFile = (file: StoredFile): string => `files/${keyOf(file)}`;

export function summarise({ createdAt, tables, files }: Manifest): { summary: object; text: string } {
  const rows = Object.fromEntries(tables.map(({ name, rows }) => [name, rows]));
  return {
    summary: { createdAt, rows, files: files.length },
    text: `${count(rows.tasks, "task")} with ${count(rows.submissions, "submission")}, as of ${createdAt}`,
  };
}

/** This many transfers at once hide a distant server's latency. No more bundles than this are in memory. */
const AT_ONCE = 3;

/** Keeps the files in their order. One that is too large for a bundle stands alone. */
function inBundles(files: SizedFile[]): SizedFile[][] {
  const bundles: SizedFile[][] = [];
  let bytes = 0;
  for (const file of files) {
    const last = bundles.at(-1);
    bytes += file.bytes;
    if (last && last.length < BUNDLE.files && bytes <= BUNDLE.bytes) last.push(file);
    else {
      bundles.push([file]);
      bytes = file.bytes;
    }
  }
  return bundles;
}

/** Takes the items in their order. After a failure it starts no more, and throws once those under way have ended. */
async function fewAtOnce<Item>(items: Item[], act: (item: Item) => Promise<unknown>): Promise<void> {
  const waiting = items.values();
  const failures: unknown[] = [];
  async function work(): Promise<void> {
    for (const item of waiting) {
      if (failures.length) return;
      await act(item).catch((error: unknown) => failures.push(error));
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  if (failures.length) throw failures[0];
}

interface Transfer {
  alone(file: StoredFile): Promise<unknown>;
  together(files: StoredFile[]): Promise<unknown>;
}

function transferFiles(label: string, files: SizedFile[], { alone, together }: Transfer): Promise<void> {
  return withProgressBar(label, files.length, (bar) =>
    fewAtOnce(inBundles(files), async (bundle) => {
      const stored = bundle.map(({ file }) => file);
      await (stored.length === 1 ? alone(stored[0]) : together(stored));
      bar.increment(stored.length);
    }),
  );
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
async function filesIn({ api }: Connection, folders: Set<string>): Promise<SizedFile[]> {
  const stored: SizedFile[] = [];
  let cursor: string | undefined;
  do {
    const page = await parseResponse(api.backup.files.$get({ query: { cursor } }));
    for (const [index, key] of page.keys.entries()) {
      const [kind, folder, name] = key.split("/");
      // A server of release 0.1 gives no sizes and has no bundles, so each of its files is fetched alone.
      stored.push({ file: { kind, folder, name }, bytes: page.sizes?.[index] ?? Infinity });
    }
    cursor = page.cursor ?? undefined;
  } while (cursor);
  const byFolder = Map.groupBy(stored, ({ file }) => `${file.kind}/${file.folder}`);
  return [...folders].flatMap((folder) => {
    const files = byFolder.get(folder);
    if (!files) throw new Failure(`The server has lost the files of ${folder}, so a backup would not be whole.`);
    return files;
  });
}

/** Gives a bundle's files by their keys. Node's own `formData` would copy each of them several times. */
async function readBundle(
  reply: Pick<Response, "headers" | "arrayBuffer">,
): Promise<Map<string | undefined, Uint8Array>> {
  const boundary = getMultipartBoundary(reply.headers.get("Content-Type") ?? "") ?? "";
  const parts = parseMultipart(new Uint8Array(await reply.arrayBuffer()), { boundary, maxFileSize: BUNDLE.bytes });
  return new Map(parts.map(({ name, bytes }) => [name, bytes]));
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
  await transferFiles("Saving", files, {
    async alone(file) {
      const download = await backup.files[":kind"][":folder"][":name"].$get({ param: file });
      await add(pathOfFile(file), new Uint8Array(await download.arrayBuffer()));
    },
    async together(wanted) {
      const bundle = await readBundle(await backup.bundle.$post({ json: { keys: wanted.map(keyOf) } }));
      for (const file of wanted) {
        const content = bundle.get(keyOf(file));
        if (!content) throw new Failure(`The server did not send ${keyOf(file)}.`);
        await add(pathOfFile(file), content);
      }
    },
  });
  const manifest = { ...start, tables, files: files.map(({ file }) => file) };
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
  files: SizedFile[];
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
    const backup: Backup = { manifest, files: [], read };
    await fewAtOnce(manifest.files, async (stored) => {
      const { length } = await read(pathOfFile(stored));
      backup.files.push({ file: stored, bytes: length });
    });
    for await (const _ of pagesIn(backup));
    return backup;
  } catch (error) {
    throw new Failure(
      `Cannot restore ${file}: ${causeOf(error)}. Give a whole file from \`termboard backup\`. Nothing was changed.`,
    );
  }
}

async function sendBackup({ api }: Connection, opened: Backup): Promise<void> {
  const { manifest, read } = opened;
  const { files, bundle, tables, finish } = api.restore[":backup"];
  const backup = manifest.id;
  const query = { format: manifest.format };
  async function alone(file: StoredFile): Promise<void> {
    const init = { body: await read(pathOfFile(file)) };
    await files[":kind"][":folder"][":name"].$put({ param: { backup, ...file }, query }, { init });
  }
  async function together(stored: StoredFile[]): Promise<void> {
    const form: Record<string, File> = {};
    for (const file of stored) form[keyOf(file)] = new File([await read(pathOfFile(file))], file.name);
    await bundle.$put({ param: { backup }, query, form });
  }
  await transferFiles("Restoring", opened.files, { alone, together });
  for await (const { table, rows } of pagesIn(opened)) {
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
