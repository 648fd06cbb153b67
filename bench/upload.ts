// How long a team waits for its score, and an organiser for a re-score. See docs/performance.md.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseResponse } from "hono/client";
import type { Connection } from "../cli/client/connection.ts";
import { awaitScores, sendOutput } from "../cli/client/loading.ts";
import { installed } from "../cli/serve/installation.ts";
import { uploadFile } from "../cli/terminal/files.ts";
import { cpuSecondsOf } from "./cpu-time.ts";
import { type Figure, percentile } from "./figure.ts";
import { withServer } from "./server.ts";
import { chooseWorkload } from "./workload.ts";

const UPLOADS = 21;
const TARGET_MS = 1000;
const ASK_EVERY_MS = 50;

const set = "test";
const workload = chooseWorkload();

/** With a deadline, so that there is a holdout and everything is scored in both scopes. */
async function createTask({ api }: Connection, slug: string): Promise<void> {
  await api.tasks.$post({ json: { slug, title: slug, closesAt: "2999-01-01T00:00Z" } });
}

/** At a steady pace: a client's growing pauses would be counted as the server's time. */
async function until(isDone: () => Promise<boolean>): Promise<void> {
  while (!(await isDone())) await sleep(ASK_EVERY_MS);
}

/** TICO-19, or else the sample task. */
function chooseUpload(): { form: { langs: string; testset?: File; source?: File; reference?: File[] }; path: string } {
  const root = process.env.TERMBOARD_TEST_DATA;
  if (!root)
    return { form: { langs: workload.langs, testset: uploadFile(workload.testSet) }, path: workload.outputs[0] };
  const [source, reference, path] = ["dev.en-fr.en.sgm", "dev.en-fr.fr.sgm", "fairseq.sgm"].map((name) =>
    join(root, "data/tico19", name),
  );
  return { form: { langs: "en-fr", source: uploadFile(source), reference: [uploadFile(reference)] }, path };
}

async function measureUploads(organiser: Connection): Promise<Figure[]> {
  const { api } = organiser;
  const task = "upload";
  const { form, path } = chooseUpload();
  await createTask(organiser, task);
  await api.tasks[":task"].testsets.$post({ param: { task }, form: { slug: set, ...form } });
  const file = uploadFile(path);
  const receipts: number[] = [];
  const scores: number[] = [];
  while (scores.length < UPLOADS) {
    const start = performance.now();
    const { id } = await sendOutput(organiser, task, { set, team: `Team ${scores.length}`, system: "system" }, file);
    receipts.push(performance.now() - start);
    await until(async () => {
      const { status, error } = await parseResponse(api.submissions[":id"].$get({ param: { id }, query: {} }));
      if (status === "failed") throw new Error(`Scoring failed: ${error}`);
      return status === "scored";
    });
    scores.push(performance.now() - start);
  }
  return [
    { name: `Upload to receipt, median of ${UPLOADS}`, value: percentile(receipts, 50), unit: "ms" },
    { name: `Upload to score, median of ${UPLOADS}`, value: percentile(scores, 50), unit: "ms", atMost: TARGET_MS },
    { name: "Upload to score, slowest", value: percentile(scores, 100), unit: "ms" },
  ];
}

/** The first version matches exactly, so the second, with the default matching, has every output scored anew. */
async function measureRescore(organiser: Connection): Promise<Figure[]> {
  const { langs, testSet, condition, outputs } = workload;
  const task = "rescore";
  const inTask = organiser.api.tasks[":task"];
  const form = { slug: set, langs, testset: uploadFile(testSet) };
  await createTask(organiser, task);
  await inTask.testsets.$post({ param: { task }, form: { ...form, matching: "exact" } });
  for (const [index, path] of outputs.entries()) {
    await sendOutput(organiser, task, { set, team: `Team ${index}`, system: "system", condition }, uploadFile(path));
  }
  await awaitScores(organiser, task);

  const onServer = await cpuSecondsOf(() =>
    inTask.testsets.$post({ param: { task }, form: { ...form, matching: "inflected" } }),
  );
  const [{ settled }] = (await parseResponse(inTask.scoring.$get({ param: { task } }))).testSets;
  if (!settled) throw new Error("The server fell quiet before everything was scored.");
  const score = [installed("bin/termboard.js"), "score", "--all", "--ci", "--langs", langs, "--testset", testSet];
  const offline = await cpuSecondsOf(() => execFileSync(process.execPath, [...score, ...outputs], { stdio: "ignore" }));
  return [
    { name: `Re-score of ${outputs.length} outputs, CPU time`, value: onServer, unit: "s" },
    { name: "That against `score --all --ci`", value: onServer / offline, unit: "×", atMost: 2.5 },
  ];
}

export function run(): Promise<Figure[]> {
  return withServer(async (organiser) => [...(await measureUploads(organiser)), ...(await measureRescore(organiser))]);
}
