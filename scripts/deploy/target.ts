import { readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import * as z from "zod";
import { ROOT } from "../../bin/node-version.js";

/** What the build makes of wrangler.toml. */
export const CONFIG = join(ROOT, "dist/server/wrangler.json");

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
