/**
 * Fills a data folder with boards of any size. Scoring hundreds of long outputs would take hours, so each board has two
 * outputs that are really scored. Its other entries are copies of their rows and files, written while the server is stopped.
 */
import { randomUUID } from "node:crypto";
import { globSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import type { Connection } from "../cli/client/connection.ts";
import { awaitScores, sendOutput } from "../cli/client/loading.ts";
import { hash } from "../core/base/hash.ts";
import { mapMetrics, mapScopes, type Scoped, type Summary } from "../schema/tables/summary.ts";
import type { Snapshot, StoredEntry } from "../worker/features/boards/snapshot.ts";
import { jsonl } from "./memory/files.ts";
import { inventSegments } from "./memory/invented-text.ts";
import { withServer } from "./server.ts";

/** Each board has a task of its own, and in it a test set of this name. */
export const SET = "test";

export interface InventedBoard {
  task: string;
  /** Each segment has eight words, and one of them is a term. */
  segments: number;
  systems: number;
  /** With this share held out, every score has two scopes. */
  holdout?: number;
  /** The stored lines of the two real outputs are padded to this size, as release 0.1 allowed. */
  paddedBytes?: number;
}

async function scoreOriginals(organiser: Connection, { task, segments, holdout }: InventedBoard): Promise<void> {
  const invented = inventSegments({ target: "de", segments, words: 8, terms: 2 }).map((segment) => ({
    ...segment,
    terms: segment.terms.slice(1),
  }));
  const { tasks } = organiser.api;
  await tasks.$post({ json: { slug: task, title: task, holdout } });
  const form = { slug: SET, langs: "en-de", testset: new File([jsonl(invented, "de")], "test.jsonl") };
  await tasks[":task"].testsets.$post({ param: { task }, form });
  const outputs = {
    worse: invented.map(({ output }) => output),
    better: invented.map(({ output, reference }, index) => (index % 4 ? output : reference)),
  };
  for (const [system, lines] of Object.entries(outputs)) {
    await sendOutput(organiser, task, { set: SET, team: system, system }, new File([lines.join("\n")], "output.txt"));
  }
  await awaitScores(organiser, task);
}

type Row = Record<string, string | number | bigint | Uint8Array | null>;

/** Miniflare's own files. An object of R2 is a row that names a blob, so a copy needs only another row. */
export class Stores {
  readonly #database: DatabaseSync;
  readonly #blobs: string;

  constructor(data: string) {
    const [d1, r2] = ["d1", "r2"].map((store) =>
      join(data, globSync(`${store}/*/*.sqlite`, { cwd: data, exclude: ["**/metadata.sqlite"] })[0]),
    );
    this.#blobs = join(data, globSync("r2/*/blobs", { cwd: data })[0]);
    this.#database = new DatabaseSync(d1);
    this.run("attach ? as r2", r2);
    this.run("begin");
  }

  run(sql: string, ...values: Row[string][]): Row[] {
    return this.#database.prepare(sql).all(...values);
  }

  /** Copies the one row that has this value in this column, with some changes. */
  copyRow(table: string, [column, value]: [string, Row[string]], changes: Row): void {
    const row = { ...this.run(`select * from ${table} where ${column} = ?`, value)[0], ...changes };
    const names = Object.keys(row).map((name) => `"${name}"`);
    this.run(`insert into ${table} (${names}) values (${names.map(() => "?")})`, ...Object.values(row));
  }

  /** Gives the name of the copy. */
  copyFolder(folder: string): string {
    const copy = `${folder.split("/")[0]}/${newId()}`;
    for (const { key } of this.run("select key from _mf_objects where key > ? and key < ?", folder, `${folder}~`)) {
      this.copyRow("_mf_objects", ["key", key], { key: String(key).replace(folder, copy) });
    }
    return copy;
  }

  rewriteFile(key: string, change: (text: string) => string): void {
    const [{ blob_id }] = this.run("select blob_id from _mf_objects where key = ?", key);
    const bytes = Buffer.from(change(readFileSync(join(this.#blobs, String(blob_id)), "utf8")));
    const blob = newId();
    writeFileSync(join(this.#blobs, blob), bytes);
    this.run("update _mf_objects set blob_id = ?, size = ? where key = ?", blob, bytes.length, key);
  }

  close(): void {
    this.run("commit");
    this.#database.close();
  }
}

const newId = (): string => randomUUID().replaceAll("-", "");

/** Lowers each score by up to a tenth for the system, and by as much again for the metric, so that the metrics disagree. */
function scattered(summary: Scoped<Summary>, system: string): Scoped<Summary> {
  const share = (seed: string): number => (hash(String(hash(seed))) % 1000) / 10_000;
  const factor = (metric: string): number => 1 - share(system) - share(system + metric);
  return mapScopes(summary, ({ scores, intervals, warnings }) => ({
    scores: mapMetrics(scores, (score, id) => score * factor(id)),
    intervals: mapMetrics(intervals, ([low, high], id): [number, number] => [low * factor(id), high * factor(id)]),
    warnings,
  }));
}

function padded(json: string, bytes: number): string {
  const lines: string[] = JSON.parse(json);
  return JSON.stringify(lines.map((line) => line.padEnd(bytes / lines.length, " and so on")));
}

/** Copies an entry's rows and files, and gives the copy as a snapshot would have it. */
function copyEntry(stores: Stores, original: StoredEntry, name: string): StoredEntry {
  const [teamId, systemId, submission] = [newId(), newId(), newId()];
  const file = stores.copyFolder(fileOf(stores, original));
  const results = original.results.map((folder) => stores.copyFolder(folder));
  const summary = scattered(original.summary, name);
  const job = { id: null, submissionId: submission, folder: results[0], summary: JSON.stringify(summary) };
  stores.copyRow("teams", ["id", original.teamId], { id: teamId, name, nameKey: name });
  stores.copyRow("systems", ["id", original.systemId], { id: systemId, teamId, name });
  stores.copyRow("submissions", ["id", original.submission], { id: submission, systemId, folder: file });
  stores.copyRow("jobs", ["submissionId", original.submission], job);
  return { ...original, teamId, team: name, systemId, system: name, submission, results, summary };
}

function fileOf(stores: Stores, { submission }: StoredEntry): string {
  return String(stores.run("select folder from submissions where id = ?", submission)[0].folder);
}

/** The copies are put straight into the snapshot, which spares the tests of all their pairs. So none differs significantly. */
function addCopies(stores: Stores, { task, systems, paddedBytes }: InventedBoard): void {
  const [{ folder }] = stores.run(
    "select folder from boards join tasks on tasks.id = taskId where slug = ? and testSetId is not null",
    task,
  );
  stores.rewriteFile(`${folder}/snapshot.json`, (json) => {
    const { entries: originals, ...snapshot }: Snapshot = JSON.parse(json);
    const entries = Array.from({ length: systems }, (_, index) => {
      return originals.at(index) ?? copyEntry(stores, originals[index % originals.length], `system-${index + 1}`);
    });
    for (const original of originals) {
      if (paddedBytes)
        stores.rewriteFile(`${fileOf(stores, original)}/lines.json`, (text) => padded(text, paddedBytes));
    }
    return JSON.stringify({ ...snapshot, entries });
  });
}

export async function inventBoards(data: string, boards: InventedBoard[]): Promise<void> {
  await withServer(
    async (organiser) => {
      for (const board of boards) await scoreOriginals(organiser, board);
    },
    { data },
  );
  const stores = new Stores(data);
  for (const board of boards) addCopies(stores, board);
  stores.close();
}
