/** What the organiser's page of flags loads and does. */
import { parseResponse } from "hono/client";
import type { EvidenceView, ReviewedOutput } from "../../../../worker/api-types.ts";
import { type ApiClient, pathParameter } from "../../client/api.ts";
import type { Action } from "../../ui/forms/actions.ts";
import { rulingActions } from "../submissions/actions.ts";

export interface Examined {
  output: ReviewedOutput;
  evidence: EvidenceView;
}

/** The calls go in turn, since each holds a whole output in memory. */
export async function examine(api: ApiClient, outputs: ReviewedOutput[], matches: number): Promise<Examined[]> {
  const examined: Examined[] = [];
  for (const output of outputs) {
    const request = { param: { id: output.submission }, query: { limit: String(matches) } };
    examined.push({ output, evidence: await parseResponse(api.submissions[":id"].evidence.$get(request)) });
  }
  return examined;
}

/** The actions of `Ruling`, whose form names its submission. They lead back to the address `to`. */
export function reviewActions(api: ApiClient, to: string): Record<string, Action> {
  const action =
    (name: string): Action =>
    async (form) => {
      const param = { id: pathParameter(form.text("submission")) };
      const submission = await parseResponse(api.submissions[":id"].$get({ param, query: {} }));
      return { ...(await rulingActions(api, submission)[name](form)), to };
    };
  return { clear: action("clear"), hide: action("hide") };
}
