/** Loads the files that conditions hand out, links to them, and acts on the organiser's forms for them. */
import { parseResponse } from "hono/client";
import type { HandoutView } from "../../../../worker/api-types.ts";
import { type ApiClient, pathParameter } from "../../client/api.ts";
import { refuseAsInvalid } from "../../client/problem.ts";
import type { Action } from "../../ui/forms/actions.ts";

/** Gives the task's files that the reader may download now. */
export async function loadHandouts(api: ApiClient, task: string): Promise<HandoutView[]> {
  return (await parseResponse(api.tasks[":task"].handouts.$get({ param: { task }, query: {} }))).files;
}

export function handoutPath(api: ApiClient, task: string, { testSet, condition, name }: HandoutView): string {
  const param = { task, set: testSet, name: pathParameter(name) };
  return api.tasks[":task"].testsets[":set"].handouts[":name"].$path({ param, query: { condition } });
}

const NEWS = { added: "is handed out", replaced: "is replaced", unchanged: "was handed out already" };

export function handoutActions(api: ApiClient, param: { task: string; set: string }): Record<string, Action> {
  const { handouts } = api.tasks[":task"].testsets[":set"];
  return {
    async "hand-out"(sent) {
      const file = sent.file("file") ?? refuseAsInvalid("Choose a file to hand out.");
      const form = { file, condition: sent.text("condition"), name: sent.text("name") };
      const { name, outcome } = await parseResponse(handouts.$post({ param, form }));
      return { note: `The file ${name} ${NEWS[outcome]}.` };
    },
    async "remove-file"(sent) {
      const [name, condition] = [sent.text("name"), sent.text("condition")];
      // A name such as ".." would lead to the call that deletes the test set.
      if (!/^[\p{L}\p{N}]/u.test(name)) refuseAsInvalid("No file has that name. Load the page again.");
      await handouts[":name"].$delete({ param: { ...param, name: pathParameter(name) }, query: { condition } });
      return { note: `The file ${name} is removed.` };
    },
  };
}
