import { cpSync, globSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import type { V4ModuleDefinition, V4WorkerOptions } from "miniflare";
import * as z from "zod";
import { installed } from "./installation.ts";

const BUNDLE = installed("dist/server");

const MODULE_TYPES = { "**/*.{js,mjs}": "ESModule", "**/*.wasm": "CompiledWasm", "**/*.bin": "Data" } as const;

/** The part of the built wrangler.json that a local run needs. The same file is what gets deployed. */
const Config = z.object({
  name: z.string(),
  main: z.string(),
  compatibility_date: z.string(),
  compatibility_flags: z.array(z.string()),
  vars: z.record(z.string(), z.json()).default({}),
  assets: z.object({ binding: z.string(), directory: z.string() }),
  triggers: z.object({ crons: z.array(z.string()) }),
  d1_databases: z.tuple([z.object({ binding: z.string(), database_name: z.string(), migrations_dir: z.string() })]),
  r2_buckets: z.array(z.object({ binding: z.string(), bucket_name: z.string() })),
  queues: z.object({
    producers: z.array(z.object({ binding: z.string(), queue: z.string() })),
    consumers: z.array(
      z.object({
        queue: z.string(),
        max_batch_size: z.number(),
        max_batch_timeout: z.number(),
        max_retries: z.number(),
        retry_delay: z.number().optional(),
        dead_letter_queue: z.string().optional(),
      }),
    ),
  }),
  ratelimits: z.array(
    z.object({
      name: z.string(),
      namespace_id: z.string(),
      simple: z.object({ limit: z.number(), period: z.literal([10, 60]) }),
    }),
  ),
});

type Config = z.infer<typeof Config>;

interface Bundle {
  worker: V4WorkerOptions;
  crons: string[];
  database: { binding: string; migrations: string };
}

/** The main module comes first, because Miniflare takes the first for the entry point. */
function modulesOf({ main }: Config): V4ModuleDefinition[] {
  return Object.entries(MODULE_TYPES)
    .flatMap(([pattern, type]) => globSync(pattern, { cwd: BUNDLE }).map((path) => ({ type, path })))
    .sort((a, b) => Number(b.path === main) - Number(a.path === main))
    .map(({ type, path }) => ({ type, path: join(BUNDLE, path) }));
}

function resourcesOf({ d1_databases, r2_buckets, queues, ratelimits }: Config): Partial<V4WorkerOptions> {
  return {
    d1Databases: Object.fromEntries(d1_databases.map(({ binding, database_name }) => [binding, database_name])),
    r2Buckets: Object.fromEntries(r2_buckets.map(({ binding, bucket_name }) => [binding, bucket_name])),
    ratelimits: Object.fromEntries(ratelimits.map(({ name, ...limit }) => [name, limit])),
    queueProducers: Object.fromEntries(queues.producers.map(({ binding, queue }) => [binding, queue])),
    queueConsumers: Object.fromEntries(
      queues.consumers.map((consumer) => [
        consumer.queue,
        {
          maxBatchSize: consumer.max_batch_size,
          maxBatchTimeout: consumer.max_batch_timeout,
          maxRetries: consumer.max_retries,
          retryDelay: consumer.retry_delay,
          deadLetterQueue: consumer.dead_letter_queue,
        },
      ]),
    ),
  };
}

/** Assets are read on each request, so a server keeps its own copy: a rebuild or an upgrade must not take them away. */
function copyAssets({ assets }: Config, dataFolder: string): string {
  const copy = join(dataFolder, "termboard-assets");
  rmSync(copy, { recursive: true, force: true });
  cpSync(resolve(BUNDLE, assets.directory), copy, { recursive: true });
  return copy;
}

/** Sends all other paths straight to the Worker, so that Miniflare does not first look among the assets for each. */
function routesPast(assets: string): string[] {
  const entries = readdirSync(assets, { withFileTypes: true });
  return ["/*", ...entries.map((entry) => `!/${entry.name}${entry.isDirectory() ? "/*" : ""}`)];
}

/** Describes the built Worker in Miniflare's options. */
export function loadBundle(dataFolder: string, adminToken: string): Bundle {
  const config = Config.parse(JSON.parse(readFileSync(join(BUNDLE, "wrangler.json"), "utf8")));
  const [database] = config.d1_databases;
  const assets = copyAssets(config, dataFolder);
  return {
    crons: config.triggers.crons,
    database: { binding: database.binding, migrations: resolve(BUNDLE, database.migrations_dir) },
    worker: {
      ...resourcesOf(config),
      name: config.name,
      compatibilityDate: config.compatibility_date,
      compatibilityFlags: config.compatibility_flags,
      modulesRoot: BUNDLE,
      modules: modulesOf(config),
      bindings: { ...config.vars, ADMIN_TOKEN: adminToken },
      assets: {
        binding: config.assets.binding,
        directory: assets,
        run_worker_first: routesPast(assets),
        routerConfig: { has_user_worker: true },
      },
    },
  };
}
