// Whether the full rebuild of a very large board fits one invocation of the consumer. See docs/performance.md.
import { parseResponse } from "hono/client";
import { cpuSecondsOf } from "./cpu-time.ts";
import type { Figure } from "./figure.ts";
import { inventBoards, Stores } from "./invented-boards.ts";
import { Collections, V8_FLAGS } from "./memory/collections.ts";
import { withFolder, withServer } from "./server.ts";

const SYSTEMS = 1000;
/** This is `cpu_ms` in wrangler.toml. */
const TARGET_SECONDS = 300;
const TARGET_MB = 110;

const task = "large";

export function run(): Promise<Figure[]> {
  return withFolder(async (data) => {
    await inventBoards(data, [{ task, segments: 40, systems: SYSTEMS, holdout: 0.3 }]);
    // The boards have no snapshots to copy tests from, and the server's first sweep queues them.
    const stores = new Stores(data);
    stores.run("update boards set folder = null, revision = revision + 1");
    stores.close();

    const collections = new Collections();
    collections.stage = "rebuild";
    const seconds = await withServer(
      async ({ api }) => {
        const taken = await cpuSecondsOf(() => undefined);
        collections.stage = "";
        const [{ settled }] = (await parseResponse(api.tasks[":task"].scoring.$get({ param: { task } }))).testSets;
        if (!settled) throw new Error("The server fell quiet before the board was built.");
        return taken;
      },
      { data, env: { MINIFLARE_WORKERD_V8_FLAGS: V8_FLAGS }, log: (line) => collections.read(line) },
    );
    const megabytes = (collections.peaks().get("rebuild") ?? Number.NaN) / 2 ** 20;
    const name = `Rebuild of ${SYSTEMS} systems`;
    return [
      { name: `${name}, CPU time with forced collections`, value: seconds, unit: "s", atMost: TARGET_SECONDS },
      { name: `${name}, memory`, value: megabytes, unit: "MB", atMost: TARGET_MB },
    ];
  });
}
