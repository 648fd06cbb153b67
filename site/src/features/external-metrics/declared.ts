import { parseResponse } from "hono/client";
import type { ExternalMetricView } from "../../../../worker/api-types.ts";
import type { Desk } from "../../ui/organiser/desk.ts";

export interface Declared extends ExternalMetricView {
  set: string;
}

/** Those of all the task's test sets. */
export async function loadDeclared({ task, calls, param }: Desk): Promise<Declared[]> {
  const lists = task.testSets.map(async ({ slug: set }) => {
    const { metrics } = await parseResponse(
      calls.testsets[":set"]["external-metrics"].$get({ param: { ...param, set } }),
    );
    return metrics.map((metric) => ({ ...metric, set }));
  });
  return (await Promise.all(lists)).flat();
}
