// How long `termboard backup` and `termboard restore` take between two local servers. See docs/performance.md.
import { execFile } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Connection } from "../cli/client/connection.ts";
import { awaitScores, sendOutput } from "../cli/client/loading.ts";
import { installed } from "../cli/serve/installation.ts";
import { uploadFile } from "../cli/terminal/files.ts";
import type { Figure } from "./figure.ts";
import { withFolder, withServer } from "./server.ts";
import { chooseWorkload } from "./workload.ts";

const SUBMISSIONS = 300;
const FOR_EACH_SYSTEM = 10;

/** The task has a deadline, so every submission is stored with the measurements of both scopes. */
async function fill(organiser: Connection): Promise<void> {
  const { langs, testSet, condition, outputs } = chooseWorkload();
  const [task, set] = ["backup", "test"];
  const { tasks } = organiser.api;
  await tasks.$post({ json: { slug: task, title: task, closesAt: "2999-01-01T00:00Z" } });
  await tasks[":task"].testsets.$post({ param: { task }, form: { slug: set, langs, testset: uploadFile(testSet) } });
  const files = outputs.map((path) => uploadFile(path));
  const each = Math.min(FOR_EACH_SYSTEM, files.length);
  for (let index = 0, stored = 0; stored < SUBMISSIONS; index++) {
    const team = `Team ${Math.floor(index / each)}`;
    const target = { set, team, system: "system", condition };
    const { repeat } = await sendOutput(organiser, task, target, files[index % files.length]);
    if (!repeat) stored++;
  }
  await awaitScores(organiser, task);
}

/** Times a command by the clock, from the start of its process to its end. */
async function secondsOf(args: string[], { origin }: Connection, token: string): Promise<number> {
  const env = { ...process.env, TERMBOARD_URL: origin, TERMBOARD_TOKEN: token };
  const start = performance.now();
  await promisify(execFile)(process.execPath, [installed("bin/termboard.js"), ...args], { env });
  return (performance.now() - start) / 1000;
}

export function run(): Promise<Figure[]> {
  return withFolder(async (folder) => {
    const file = join(folder, "backup.zip");
    const backup = await withServer(async (organiser, token) => {
      await fill(organiser);
      return secondsOf(["backup", file], organiser, token);
    });
    const restore = await withServer((organiser, token) => secondsOf(["restore", file], organiser, token));
    return [
      { name: `Backup of ${SUBMISSIONS} submissions`, value: backup, unit: "s", atMost: 4.75 },
      { name: "Its restore", value: restore, unit: "s", atMost: 6.75 },
      { name: "Its file", value: statSync(file).size / 1e6, unit: "MB" },
    ];
  });
}
