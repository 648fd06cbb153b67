import { readFileSync } from "node:fs";
import { parseResponse } from "hono/client";
import * as z from "zod";
import type { Connection } from "../client/connection.ts";
import { Failure } from "../failure.ts";
import { uploadFile } from "../files.ts";
import { installed } from "../serve/installation.ts";
import { awaitScores, ensureTask, sendOutput } from "./loading.ts";

const Manifest = z.object({
  slug: z.string(),
  title: z.string(),
  description: z.string(),
  testSet: z.object({ slug: z.string(), langs: z.string(), file: z.string() }),
  systems: z.array(z.object({ team: z.string(), system: z.string(), file: z.string(), description: z.string() })),
});

type Manifest = z.infer<typeof Manifest>;

const inSample = (path: string): string => installed(`sample/${path}`);

/** Only those that have none, so that a restart neither undoes the organiser's edits nor fills the log. */
async function describeSystems({ api }: Connection, task: string, systems: Manifest["systems"]): Promise<void> {
  const teams = api.tasks[":task"].teams[":team"];
  for (const { team, system, description } of systems) {
    const param = { task, team: encodeURIComponent(team) };
    const known = await parseResponse(teams.$get({ param }));
    if (known.systems.find(({ name }) => name === system)?.description) continue;
    await teams.systems.$patch({ param, json: { system, description } });
  }
}

/** Loads sample/ as a development set, and returns once it is scored. */
export async function loadSample(connection: Connection): Promise<void> {
  const { testSet, systems, ...task } = Manifest.parse(JSON.parse(readFileSync(inSample("task.json"), "utf8")));
  await ensureTask(connection, task);
  await connection.api.tasks[":task"].testsets.$post({
    param: { task: task.slug },
    form: {
      slug: testSet.slug,
      langs: testSet.langs,
      development: "true",
      testset: uploadFile(inSample(testSet.file)),
    },
  });
  for (const { team, system, file } of systems) {
    await sendOutput(connection, task.slug, { set: testSet.slug, team, system }, uploadFile(inSample(file)));
  }
  await describeSystems(connection, task.slug, systems);
  const [failure] = (await awaitScores(connection, task.slug)).failures;
  if (failure) throw new Failure(failure.error);
}
