// `wrangler deploy` could create some of these, but too late: the database must be migrated before the Worker goes
// live, and a queue that is only consumed must exist already.
import * as z from "zod";
import type { Target } from "./target.ts";
import { lookUp, run, type Wrangler } from "./wrangler.ts";

const NO_SUCH_BUCKET = "[code: 10006]";

export interface Resource {
  label: string;
  exists: boolean;
  /** Wrangler's arguments. */
  create: string[];
}

/** The names in a list that wrangler printed as JSON. */
export function namesIn(json: string): string[] {
  return z
    .array(z.object({ name: z.string() }))
    .parse(JSON.parse(json))
    .map(({ name }) => name);
}

export function findResources(wrangler: Wrangler, { database, bucket, queues }: Target): Resource[] {
  return [
    {
      label: `the database ${database}`,
      exists: namesIn(run(wrangler, ["d1", "list", "--json"])).includes(database),
      create: ["d1", "create", database],
    },
    {
      label: `the bucket ${bucket}`,
      exists: lookUp(wrangler, ["r2", "bucket", "info", bucket], NO_SUCH_BUCKET) !== undefined,
      create: ["r2", "bucket", "create", bucket],
    },
    ...queues.map((queue) => ({
      label: `the queue ${queue}`,
      exists: lookUp(wrangler, ["queues", "info", queue], `Queue "${queue}" does not exist.`) !== undefined,
      create: ["queues", "create", queue],
    })),
  ];
}
