import { type Column, lt, type SQL, sql } from "drizzle-orm";
import type { BatchItem } from "drizzle-orm/batch";
import { type DrizzleD1Database, drizzle } from "drizzle-orm/d1";
import { writeMarks } from "../../../schema/tables/write-marks.ts";
import { RetryingD1 } from "./retrying-d1.ts";

export type Database = DrizzleD1Database;

/** D1 has no transactions, so whatever must happen together is gathered as statements for one `batch`. */
export type Statement = BatchItem<"sqlite">;

/** A mark is looked for only while its write is being retried. */
const MARKS_KEPT_MS = 30 * 60_000;

/** Gives the database, and a count of the queries that were sent to it. */
export function openDatabase(binding: D1Database): { db: Database; queriesSent(): number } {
  const retrying = new RetryingD1(binding);
  return { db: drizzle(retrying.binding), queriesSent: () => retrying.queries };
}

export async function deleteOldMarks(db: Database, now: number): Promise<void> {
  await db.delete(writeMarks).where(lt(writeMarks.madeAt, now - MARKS_KEPT_MS));
}

/** `IN` for a list of any length: D1 allows only 100 parameters, so the list travels as one. */
export function among(column: Column, values: readonly (string | number)[]): SQL {
  return sql`${column} in (select value from json_each(${JSON.stringify(values)}))`;
}
