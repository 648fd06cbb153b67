import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { type Connection, connect } from "../cli/client/connection.ts";
import { installed } from "../cli/serve/installation.ts";
import { note } from "../cli/terminal/terminal.ts";

interface ServerOptions {
  /** This is the data folder, which is left as it is afterwards. The default is an empty one. */
  data?: string;
  env?: Record<string, string>;
  log?(line: string): void;
}

export async function withFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), "termboard-bench-"));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Runs the built `termboard serve`, for as long as the work takes. */
export async function withServer<Result>(
  work: (organiser: Connection, token: string) => Promise<Result>,
  { data, env, log = note }: ServerOptions = {},
): Promise<Result> {
  if (!data) return withFolder((folder) => withServer(work, { data: folder, env, log }));
  const token = randomUUID();
  const server = spawn(process.execPath, [installed("bin/termboard.js"), "serve", "--port", "0", "--data", data], {
    env: { ...process.env, ...env, TERMBOARD_ADMIN_TOKEN: token },
    stdio: ["ignore", "pipe", "pipe"],
  });
  createInterface(server.stderr).on("line", log);
  const ended = once(server, "close");
  try {
    for await (const line of createInterface(server.stdout)) {
      const url = line.match(/http:\S+/)?.[0];
      if (url) return await work(connect(url, token), token);
    }
    throw new Error("The server did not start.");
  } finally {
    server.stdout.resume();
    server.kill();
    await ended;
  }
}
