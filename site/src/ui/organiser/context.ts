import type { AstroGlobal } from "astro";
import type { TaskView } from "../../../../worker/api-types.ts";
import { type ApiClient, loadTask, roleIn } from "../../client/api.ts";
import { refuse, refuseAsMissing } from "../../client/problem.ts";
import { takeLabels } from "../wording/metric-labels.ts";

/** What every organiser's page of a task starts from. */
export interface OrganiserContext {
  task: TaskView;
  /** The API's calls under this task, which all take `param`. */
  calls: ApiClient["tasks"][":task"];
  param: { task: string };
  /** Whether the reader signed in with the installation's token, and not with a named organiser's. */
  installation: boolean;
}

/** Loads the page's task, and refuses anyone but its organisers. The API guards the data; this only hides useless forms. */
export async function requireOrganiser({ locals, params }: AstroGlobal): Promise<OrganiserContext> {
  const { api, identity } = locals;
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
  takeLabels({ locals }, task);
  return { task, calls: api.tasks[":task"], param: { task: task.slug }, installation: identity.task === null };
}

/** Refuses with a 404 for something that the task does not have, such as a "rater". */
export function missing(thing: string): never {
  return refuseAsMissing(`This task has no such ${thing}.`);
}
