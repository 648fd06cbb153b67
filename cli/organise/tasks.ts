import { parseResponse } from "hono/client";
import { connectAsUser } from "../client/connection.ts";
import type { NewTask } from "../import/loading.ts";
import { table } from "../table.ts";
import { print, printJson } from "../terminal.ts";

export type TaskOptions = Omit<NewTask, "slug"> & { json?: boolean };

export async function createTask(slug: string, { json, ...settings }: TaskOptions): Promise<void> {
  const { api, origin } = connectAsUser();
  const task = await parseResponse(api.tasks.$post({ json: { slug, ...settings } }));
  if (json) return printJson(task);
  print(
    table([
      ["Task", `${task.slug}: ${task.title}`],
      ["Ranked by", task.metric],
      ["Registration", task.registration],
      ["Opens", task.opensAt ?? "at once"],
      ["Closes", task.closesAt ?? "never"],
      ["Quota", `${task.quota}${task.dailyQuota === null ? "" : `, and ${task.dailyQuota} a day`}`],
      ["Holdout", String(task.holdout)],
      ["Page", `${origin}/tasks/${task.slug}`],
    ]),
  );
}
