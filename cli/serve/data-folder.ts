import { randomBytes } from "node:crypto";
import { accessSync, constants, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { causeOf, Failure } from "../terminal/terminal.ts";
import { type Lock, takeLock } from "./lock.ts";

/** This is long enough for a server that was killed a moment ago to be gone. */
const LOCK_WAIT_MS = 500;

export interface AdminToken {
  token: string;
  /** Where it is kept, unless it came from the environment. */
  file?: string;
}

/** Makes the folder if need be, and locks it. Only its owner may read it, since it holds the hidden test sets. */
export function claimDataFolder(folder: string): Lock {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    accessSync(folder, constants.W_OK);
  } catch (error) {
    throw new Failure(`Cannot keep data in ${folder}: ${causeOf(error)}. Choose another folder with --data.`);
  }
  const lock = takeLock(join(folder, "lock"), LOCK_WAIT_MS);
  if (!lock)
    throw new Failure(`Another server is already using ${folder}. Stop it, or choose another folder with --data.`);
  return lock;
}

export function adminTokenFor(folder: string): AdminToken {
  const given = process.env.TERMBOARD_ADMIN_TOKEN?.trim();
  if (given) return { token: given };
  const file = join(folder, "admin-token");
  const kept = existsSync(file) && readFileSync(file, "utf8").trim();
  if (kept) return { token: kept, file };
  const token = randomBytes(32).toString("hex");
  writeFileSync(file, `${token}\n`, { mode: 0o600 });
  return { token, file };
}
