// What a backup holds: the manifest, each table's rows in pages, and each stored file under its key.
import * as z from "zod";
import { count } from "../../../core/base/wording.ts";

export const MANIFEST = "backup.json";

/** These go into the paths of calls, where anything else could lead to another call. */
const Word = z.string().regex(/^\w[\w.-]*$/);

const StoredFile = z.object({ kind: Word, folder: Word, name: Word });

export const Manifest = z.object({
  id: Word,
  format: z.number(),
  createdAt: z.string(),
  /** In the order in which they are restored. */
  tables: z.array(z.object({ name: Word, pages: z.int().min(0), rows: z.int() })),
  files: z.array(StoredFile),
});

export const Page = z.array(z.record(z.string(), z.unknown()));

export type Manifest = z.infer<typeof Manifest>;
export type Page = z.infer<typeof Page>;
export type StoredFile = z.infer<typeof StoredFile>;

export const pathOfPage = (table: string, page: number): string => `tables/${table}/${page}.json`;

export const pathOfFile = ({ kind, folder, name }: StoredFile): string => `files/${kind}/${folder}/${name}`;

export function summarise({ createdAt, tables, files }: Manifest): { summary: object; text: string } {
  const rows = Object.fromEntries(tables.map(({ name, rows }) => [name, rows]));
  return {
    summary: { createdAt, rows, files: files.length },
    text: `${count(rows.tasks, "task")} with ${count(rows.submissions, "submission")}, as of ${createdAt}`,
  };
}
