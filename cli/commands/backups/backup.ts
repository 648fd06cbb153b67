import { statSync } from "node:fs";
import { parseResponse } from "hono/client";
import type { BackupStart } from "../../../worker/api-types.ts";
import { answer, type Printing } from "../../client/answer.ts";
import { type Connection, connectAsUser } from "../../client/connection.ts";
import { Failure } from "../../terminal/failure.ts";
import { MANIFEST, type Manifest, type Page, pathOfFile, pathOfPage, type StoredFile, summarise } from "./contents.ts";
import { transferFiles } from "./transfer.ts";
import { type AddEntry, writeZip } from "./zip-writer.ts";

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

/** The files in these folders, in the folders' order. The store also has leftovers, and what came in since. */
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
  // Table order puts the boards' snapshots early, and those last only an hour once they are replaced.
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
