import type { AstroGlobal } from "astro";
import type { TaskView } from "../../../../worker/api-types.ts";
import type { ApiClient } from "../../client/client.ts";
import { refuse, refuseAsMissing } from "../../client/problem.ts";
import { loadTask } from "../../client/tasks.ts";
import { roleIn } from "../../features/access/visitor.ts";

/** What every organiser's page of a task starts from. */
export interface Desk {
  task: TaskView;
  /** The API's calls under this task, which all take `param`. */
  calls: ApiClient["tasks"][":task"];
  param: { task: string };
  /** The token is the installation's, and not a named organiser's. */
  installation: boolean;
}

/** The API guards the data. This spares everyone else the forms that it would refuse. */
export async function openDesk({ locals: { api, identity }, params }: AstroGlobal): Promise<Desk> {
  const task = await loadTask(api, params.task);
  if (identity.role === "visitor") {
    const detail =
      "This is for the task’s organisers. Sign in with the token that you were given, or with the installation’s: " +
      "the file admin-token in the server’s data folder, or on Cloudflare the secret ADMIN_TOKEN.";
    refuse({ status: 401, code: "token_needed", title: "Sign in to organise", detail });
  }
  if (roleIn(task.slug, identity) !== "organiser") {
    const detail = "This is for the task’s organisers, and the token that you signed in with is not one of theirs.";
    refuse({ status: 403, code: "forbidden", title: "Forbidden", detail });
  }
  return { task, calls: api.tasks[":task"], param: { task: task.slug }, installation: identity.task === null };
}

export function missing(thing: string): never {
  return refuseAsMissing(`This task has no such ${thing}.`);
}
