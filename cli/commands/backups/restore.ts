import { statSync } from "node:fs";
import { answer, type Printing } from "../../client/answer.ts";
import { type Connection, connectAsUser } from "../../client/connection.ts";
import { Outage } from "../../client/send.ts";
import { causeOf, Failure } from "../../terminal/failure.ts";
import { MANIFEST, Manifest, Page, pathOfFile, pathOfPage, summarise } from "./contents.ts";
import { transferFiles } from "./transfer.ts";
import { openZip, type ReadEntry } from "./zip-reader.ts";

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

/** Reads all of it once, so that a bad file is refused before the server hears of it. */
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
