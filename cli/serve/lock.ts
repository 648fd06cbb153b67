import { DatabaseSync } from "node:sqlite";

const SQLITE_BUSY = 5;

export interface Lock {
  release(): void;
}

/**
 * Locks a file exclusively, or gives undefined if another process still holds it after `waitMs`. SQLite is Node's
 * one way to the operating system's file locks, which end with their process however it ends, so none is ever stale.
 */
export function takeLock(path: string, waitMs: number): Lock | undefined {
  const file = new DatabaseSync(path, { timeout: waitMs });
  try {
    file.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
    return { release: () => file.close() };
  } catch (error) {
    file.close();
    if (error instanceof Error && "errcode" in error && error.errcode === SQLITE_BUSY) return undefined;
    throw error;
  }
}
