/** Runs wrangler on the built Worker, and reads the names of the installation's parts from its configuration. */

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import * as z from "zod";
import { ROOT } from "../../bin/node-version.js";
import { Failure } from "../../cli/terminal/terminal.ts";

/** What the build makes of wrangler.toml. */
const CONFIG = join(ROOT, "dist/server/wrangler.json");

const Queues = z.array(z.object({ queue: z.string() }));

const Config = z.object({
  name: z.string(),
  d1_databases: z.tuple([z.object({ database_name: z.string(), migrations_dir: z.string() })]),
  r2_buckets: z.tuple([z.object({ bucket_name: z.string() })]),
  queues: z.object({ producers: Queues, consumers: Queues }),
});

/** The names of an installation's parts on Cloudflare. */
export interface Target {
  worker: string;
  database: string;
  bucket: string;
  queues: string[];
  migrationsFolder: string;
}

export function readTarget(): Target {
  const { name, d1_databases, r2_buckets, queues } = Config.parse(JSON.parse(readFileSync(CONFIG, "utf8")));
  return {
    worker: name,
    database: d1_databases[0].database_name,
    bucket: r2_buckets[0].bucket_name,
    queues: [...new Set([...queues.producers, ...queues.consumers].map(({ queue }) => queue))],
    migrationsFolder: resolve(dirname(CONFIG), d1_databases[0].migrations_dir),
  };
}

export interface Result {
  ok: boolean;
  stdout: string;
  stderr: string;
}

/** Wrangler asks questions only when it has the terminal, and then its output is shown and not returned. */
export type Wrangler = (args: string[], options?: { terminal: boolean }) => Result;

export const installedWrangler: Wrangler = (args, options) => {
  const command = [join(ROOT, "node_modules/wrangler/bin/wrangler.js"), ...args, "--config", CONFIG];
  const { status, error, stdout, stderr } = spawnSync(process.execPath, command, {
    cwd: ROOT,
    encoding: "utf8",
    stdio: options?.terminal ? "inherit" : "pipe",
  });
  if (error) throw error;
  return {
    ok: status === 0,
    stdout: stripVTControlCharacters(stdout ?? ""),
    stderr: stripVTControlCharacters(stderr ?? ""),
  };
};

function outputOf(args: string[], { ok, stdout, stderr }: Result): string {
  if (ok) return stdout;
  const advice = `\`wrangler ${args.join(" ")}\` failed. Put that right, then run the deploy again.`;
  throw new Failure(`${stdout}${stderr}\n${advice}`.trim());
}

export function run(wrangler: Wrangler, args: string[], options?: { terminal: boolean }): string {
  return outputOf(args, wrangler(args, options));
}

/** Gives undefined only if wrangler's error says `absent`. An outage or a lack of permission is no sign that a thing is missing. */
export function lookUp(wrangler: Wrangler, args: string[], absent: string): string | undefined {
  const result = wrangler(args);
  return !result.ok && result.stderr.includes(absent) ? undefined : outputOf(args, result);
}
