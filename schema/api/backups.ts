import { z } from "@hono/zod-openapi";
import { BUNDLE } from "../../core/formats/files/limits.ts";
import { Time, Upload } from "./fields.ts";

/**
 * Raise this number with any migration that changes a table or a stored file, and teach the restore the earlier format.
 */
export const BACKUP_FORMAT = 2;

export const Rows = z.array(z.record(z.string(), z.unknown()));

export const BackupStart = z
  .object({
    id: z.string(),
    format: z.number(),
    createdAt: Time,
    tables: z
      .array(
        z.object({
          name: z.string(),
          pages: z.array(Rows).describe("All of a small table, in pages that a restore can send as they are."),
          through: z.number().nullable().describe("For a large table, read its rows in pages up to this position."),
        }),
      )
      .describe("In the order in which they are restored."),
  })
  .openapi("BackupStart");

export const RowsQuery = z.object({ after: z.coerce.number().int().default(0), through: z.coerce.number().int() });

export const RowsPage = z.object({ rows: Rows, after: z.number().nullable().describe("For the next page.") });

export const FilesPage = z.object({
  keys: z.array(z.string()),
  sizes: z.array(z.number()).describe("In bytes, in the order of the keys."),
  cursor: z.string().nullable(),
});

const KEY_PART = "\\w[\\w.-]{0,63}";

const KeyPart = z.string().regex(new RegExp(`^${KEY_PART}$`));

/** A key is kind/folder/name, and a row's `folder` is kind/folder. */
export const FilePath = z.object({ kind: KeyPart, folder: KeyPart, name: KeyPart });

const Key = z.string().regex(new RegExp(`^${KEY_PART}/${KEY_PART}/${KEY_PART}$`), "A key is kind/folder/name.");

export const BundleKeys = z.strictObject({ keys: z.array(Key).min(1).max(BUNDLE.files) });

export const Bundle = z
  .record(Key, Upload)
  .refine((files) => Object.keys(files).length <= BUNDLE.files, `Send at most ${BUNDLE.files} files.`)
  .describe("A field for each file, whose name is the file's key.");

export const RestorePath = z.object({ backup: z.string().describe("The backup's id.") });

export const ROWS_PER_CALL = 200;

export const RestoredRows = z.strictObject({ rows: Rows.min(1).max(ROWS_PER_CALL) });

export type BackupStart = z.infer<typeof BackupStart>;
