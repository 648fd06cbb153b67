/** Runs the built Worker as if D1 were far away, as it is on Cloudflare for most visitors, and counts its calls. */
import { randomUUID } from "node:crypto";
import { basename, join } from "node:path";
import { convertV4MiniflareOptions, Miniflare } from "miniflare";
import { loadBundle } from "../cli/serve/bundle.ts";
import { migrate } from "../cli/serve/migrations.ts";
import { LOCAL_ONLY } from "../cli/serve/runtime.ts";
import { withFolder } from "./server.ts";

/** In a request, this gives the milliseconds to add to each call. Without it, D1 is as near as ever. */
export const DELAY_HEADER = "X-D1-Delay";
/** In the reply, this gives the number of calls, and then the most that had to wait for each other. */
export const CALLS_HEADER = "X-D1-Calls";

/** Gives a module that stands in front of the Worker's entry. The Worker sends all its queries through `batch`. */
const moduleAround = (entry: string): string => `
import worker from ${JSON.stringify(entry)};

export default {
  ...worker,
  async fetch(request, env, context) {
    const delay = request.headers.get("${DELAY_HEADER}");
    if (delay === null) return worker.fetch(request, env, context);
    let calls = 0;
    let inRow = 0;
    const DB = {
      prepare: (text) => env.DB.prepare(text),
      async batch(statements) {
        const place = inRow + 1;
        calls++;
        await scheduler.wait(Number(delay));
        const replies = await env.DB.batch(statements);
        inRow = Math.max(inRow, place);
        return replies;
      },
    };
    const answer = await worker.fetch(request, { ...env, DB }, context);
    const response = new Response(answer.body, answer);
    response.headers.set("${CALLS_HEADER}", calls + " " + inRow);
    return response;
  },
};`;

export function withDistantServer<Result>(work: (url: string, token: string) => Promise<Result>): Promise<Result> {
  return withFolder(async (folder) => {
    const token = randomUUID();
    const { worker, database } = loadBundle(folder, token);
    const { modules, modulesRoot = "" } = worker;
    if (!Array.isArray(modules)) throw new Error("The bundle lists no modules.");
    const contents = moduleAround(`./${basename(modules[0].path)}`);
    modules.unshift({ type: "ESModule", path: join(modulesRoot, "distant.mjs"), contents });
    const miniflare = new Miniflare(convertV4MiniflareOptions({ workers: [worker], ...LOCAL_ONLY }));
    try {
      await migrate(await miniflare.getD1Database(database.binding), database.migrations);
      return await work((await miniflare.ready).origin, token);
    } finally {
      await miniflare.dispose();
    }
  });
}
