import { readFileSync } from "node:fs";
import { parseResponse } from "hono/client";
import * as z from "zod";
import type { Connection } from "../../client/connection.ts";
import { awaitScores, ensureTask, hasTestSet, sendOutput } from "../../client/loading.ts";
import { installed } from "../../serve/installation.ts";
import { uploadFile } from "../../terminal/files.ts";
import { Failure } from "../../terminal/terminal.ts";

const Manifest = z.object({
  slug: z.string(),
  title: z.string(),
  description: z.string(),
  testSet: z.object({ slug: z.string(), langs: z.string(), file: z.string() }),
  systems: z.array(z.object({ team: z.string(), system: z.string(), file: z.string(), description: z.string() })),
});

const inSample = (path: string): string => installed(`sample/${path}`);

/** Loads sample/ as a development set, and returns once it is scored. A later start adds only what was never loaded. */
export async function loadSample(connection: Connection): Promise<void> {
  const { testSet, systems, ...task } = Manifest.parse(JSON.parse(readFileSync(inSample("task.json"), "utf8")));
  const calls = connection.api.tasks[":task"];
  const param = { task: task.slug };
  await ensureTask(connection, task);
  if (!(await hasTestSet(connection, task.slug, testSet.slug))) {
    const { slug, langs, file } = testSet;
    await calls.testsets.$post({
      param,
      form: { slug, langs, development: "true", testset: uploadFile(inSample(file)) },
    });
  }
  const { teams } = await parseResponse(calls.teams.$get({ param }));
  for (const { team, system, file, description } of systems) {
    // Sending a file again would reinstate it, or put it in the place of a newer one.
    if (teams.find(({ name }) => name === team)?.systems.some(({ name }) => name === system)) continue;
    await sendOutput(connection, task.slug, { set: testSet.slug, team, system }, uploadFile(inSample(file)));
    const ofTeam = { ...param, team: encodeURIComponent(team) };
    await calls.teams[":team"].systems.$patch({ param: ofTeam, json: { system, description } });
  }
  const [failure] = (await awaitScores(connection, task.slug)).failures;
  if (failure) throw new Failure(failure.error);
}
