import { globSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";

/** Reads Miniflare's own store for `d1` or `r2`, for facts that no call gives. Write only while it is stopped. */
export function queryState({ data }, store, sql, { readOnly = true } = {}) {
  const [file] = globSync(`${store}/*/*.sqlite`, { cwd: data, exclude: ["**/metadata.sqlite"] });
  const database = new DatabaseSync(join(data, file), { readOnly, timeout: 10_000 });
  try {
    return database.prepare(sql).all();
  } finally {
    database.close();
  }
}
