// How the server's CPU time grows with the systems on a board. See docs/performance.md.
import { strToU8, zipSync } from "fflate";
import { parseResponse } from "hono/client";
import type { Connection } from "../cli/client/connection.ts";
import { sendOutput } from "../cli/client/loading.ts";
import { uploadFile } from "../cli/terminal/files.ts";
import { hash } from "../core/base/hash.ts";
import { cpuSecondsOf } from "./cpu-time.ts";
import { type Figure, percentile } from "./figure.ts";
import { withServer } from "./server.ts";
import { chooseWorkload, readWorkload } from "./workload.ts";

const [FEW, MANY] = [20, 200];
const UPLOADS = 7;

const set = "test";
const workload = chooseWorkload();
const { langs, condition } = workload;
const real = readWorkload(workload).outputs.map((lines) => lines.map((line) => line.replace(/\s/g, " ")));

/** Makes up a system, which takes each line from another of the real outputs. */
function outputOf(system: string): string {
  return real[0].map((_, line) => real[hash(String(hash(`${system} ${line}`))) % real.length][line]).join("\n");
}

/** Gives the CPU seconds from a call until all that it sent is on the board. */
async function secondsUntilShown({ api }: Connection, task: string, call: () => Promise<unknown>): Promise<number> {
  const seconds = await cpuSecondsOf(call);
  const [{ settled, failed }] = (await parseResponse(api.tasks[":task"].scoring.$get({ param: { task } }))).testSets;
  if (!settled || failed > 0) throw new Error("The server fell quiet before everything was scored.");
  return seconds;
}

/** Fills a new board from a zip, and then sends it single files. Its task has a holdout. */
async function measure(organiser: Connection, task: string, systems: number): Promise<{ zip: number; upload: number }> {
  const { tasks } = organiser.api;
  const param = { task };
  await tasks.$post({ json: { slug: task, title: task, closesAt: "2999-01-01T00:00Z" } });
  await tasks[":task"].testsets.$post({ param, form: { slug: set, langs, testset: uploadFile(workload.testSet) } });

  const names = Array.from({ length: systems }, (_, index) =>
    [`system${index}`, condition ?? [], "txt"].flat().join("."),
  );
  const packed = zipSync(Object.fromEntries(names.map((name) => [name, strToU8(outputOf(name))])));
  const form = { team: "Zip", file: new File([packed], "outputs.zip") };
  const zip = await secondsUntilShown(organiser, task, () => tasks[":task"].submissions.$post({ param, form }));

  const uploads: number[] = [];
  while (uploads.length < UPLOADS) {
    const target = { set, condition, team: `Team ${uploads.length}`, system: "system" };
    const file = new File([outputOf(target.team)], "output.txt");
    uploads.push(await secondsUntilShown(organiser, task, () => sendOutput(organiser, task, target, file)));
  }
  return { zip, upload: percentile(uploads, 50) };
}

export function run(): Promise<Figure[]> {
  return withServer(async (organiser) => {
    // The time to compile would flatter the ratios if the small board paid it.
    await measure(organiser, "warm-up", FEW);
    const many = await measure(organiser, "many", MANY);
    const few = await measure(organiser, "few", FEW);
    return [
      { name: `A zip of ${FEW} outputs, CPU time`, value: few.zip, unit: "s" },
      { name: `A zip of ${MANY} outputs, against that`, value: many.zip / few.zip, unit: "×", atMost: 12 },
      { name: `One more upload to a board of ${FEW}, CPU time`, value: 1000 * few.upload, unit: "ms" },
      { name: `To a board of ${MANY}, against that`, value: many.upload / few.upload, unit: "×", atMost: 1.5 },
    ];
  });
}
