import { execFileSync } from "node:child_process";

function livingProcesses() {
  const rows = execFileSync("ps", ["-A", "-o", "pid=,ppid=,stat="], { encoding: "utf8" }).trim().split("\n");
  return rows
    .map((row) => row.trim().split(/\s+/))
    .filter(([, , state]) => !state.startsWith("Z"))
    .map(([pid, parent]) => ({ pid: Number(pid), parent: Number(parent) }));
}

/** The ids of a server's workerd and its watchdog. */
export const childrenOf = (server) =>
  livingProcesses().flatMap(({ pid, parent }) => (parent === server.pid ? [pid] : []));

export const survivorsOf = (ids) => livingProcesses().filter(({ pid }) => ids.includes(pid));
