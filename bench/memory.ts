// The most memory that the Worker holds at once for the largest files, with its caches full. See docs/performance.md.

import { availableParallelism } from "node:os";
import { awaitScores } from "../cli/client/loading.ts";
import { note } from "../cli/terminal/terminal.ts";
import type { Figure } from "./figure.ts";
import { CASES, type Case } from "./memory/cases.ts";
import { Collections, V8_FLAGS } from "./memory/collections.ts";
import { addReadersTask, fillCaches, READERS_TASK, sendInEveryLanguage } from "./memory/full-caches.ts";
import { Client, requestsOf, TASK } from "./memory/requests.ts";
import { withServer } from "./server.ts";

const TARGET_MB = 110;
const MOST_SERVERS = 4;

async function measure(each: Case): Promise<Figure[]> {
  const requests = requestsOf(each);
  const files = requests.flatMap(({ form }) => [...form.values()]).filter((value) => typeof value !== "string");
  note(`${each.name}: files of ${files.map(({ size }) => (size / 2 ** 20).toFixed(1)).join(", ")} MB`);
  const collections = new Collections();
  const log: string[] = [];
  await withServer(
    async (organiser, token) => {
      const client = new Client(organiser.origin, token);
      await addReadersTask(client);
      await client.sendJson("/api/v1/tasks", { slug: TASK, title: TASK, closesAt: "2999-01-01T00:00Z" });
      for (const { stage, path, form } of requests) {
        collections.stage = "filling the caches";
        if (each.amongDictionaries) await sendInEveryLanguage(client).then(() => awaitScores(organiser, READERS_TASK));
        else await fillCaches(client);
        collections.stage = stage;
        await client.sendForm(path, form);
        // A zip's outputs are scored as any other is, so they are not waited for.
        if (each.output) await awaitScores(organiser, TASK);
        note(`${each.name}, ${stage}: ${((collections.peaks().get(stage) ?? 0) / 2 ** 20).toFixed(1)} MB`);
      }
    },
    { env: { MINIFLARE_WORKERD_V8_FLAGS: V8_FLAGS }, log: (line) => collections.read(line) || log.push(line) },
  ).catch((cause) => {
    throw new Error(`"${each.name}" failed. The server said:\n${log.join("\n")}`, { cause });
  });
  return Array.from(collections.peaks(), ([stage, bytes]) => ({
    name: `${each.name}, ${stage}`,
    value: bytes / 2 ** 20,
    unit: "MB",
    atMost: TARGET_MB,
  }));
}

/** Each case has a server of its own, and its figures do not depend on the time, so a few run side by side. */
export async function run(): Promise<Figure[]> {
  const cases = CASES.filter(({ name }) => name.includes(process.env.TERMBOARD_MEMORY_CASE ?? ""));
  const figures: Figure[][] = [];
  const waiting = cases.entries();
  async function takeTurns(): Promise<void> {
    for (const [index, each] of waiting) figures[index] = await measure(each);
  }
  await Promise.all(Array.from({ length: Math.min(availableParallelism(), MOST_SERVERS) }, takeTurns));
  return figures.flat();
}
