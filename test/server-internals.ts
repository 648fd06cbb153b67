/** Looks behind a server's API, at its database and its processes. */
import { execFileSync } from "node:child_process";
import { globSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";

/** Runs SQL on Miniflare's own file for `d1` or `r2`. Write only while the server is stopped. */
export function queryState({ data }, store, sql, { readOnly = true } = {}) {
  const [file] = globSync(`${store}/*/*.sqlite`, { cwd: data, exclude: ["**/metadata.sqlite"] });
  const database = new DatabaseSync(join(data, file), { readOnly, timeout: 10_000 });
  try {
    return database.prepare(sql).all();
  } finally {
    database.close();
  }
}

function livingProcesses() {
  const rows = execFileSync("ps", ["-A", "-o", "pid=,ppid=,stat="], { encoding: "utf8" }).trim().split("\n");
  return rows
    .map((row) => row.trim().split(/\s+/))
    .filter(([, , state]) => !state.startsWith("Z"))
    .map(([pid, parent]) => ({ pid: Number(pid), parent: Number(parent) }));
}

/** Gives the process ids of a server's workerd and its watchdog. */
export const childrenOf = (server) =>
  livingProcesses().flatMap(({ pid, parent }) => (parent === server.pid ? [pid] : []));

/** Gives those of the processes that still run. */
export const survivorsOf = (ids) => livingProcesses().filter(({ pid }) => ids.includes(pid));
