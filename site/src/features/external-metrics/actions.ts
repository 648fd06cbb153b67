import { parseResponse } from "hono/client";
import type { ExternalMetricView } from "../../../../worker/api-types.ts";
import { findTestSet } from "../../client/api.ts";
import type { Action } from "../../ui/forms/actions.ts";
import { readChoice } from "../../ui/forms/form.ts";
import { missing, type OrganiserContext } from "../../ui/organiser/context.ts";
import { tabPath } from "../../ui/organiser/paths.ts";

export interface DeclaredMetric extends ExternalMetricView {
  set: string;
}

/** Loads the external metrics of all the task's test sets. */
export async function loadMetrics({ task, calls, param }: OrganiserContext): Promise<DeclaredMetric[]> {
  const lists = task.testSets.map(async ({ slug: set }) => {
    const { metrics } = await parseResponse(
      calls.testsets[":set"]["external-metrics"].$get({ param: { ...param, set } }),
    );
    return metrics.map((metric) => ({ ...metric, set }));
  });
  return (await Promise.all(lists)).flat();
}

export const KIND_CHOICES = { generic: "Generic: the whole translation", term: "Term: the terminology" };
export const DIRECTIONS = { higher: "A higher score", lower: "A lower score" };

/** `chosen` is the metric that the page's URL names. */
export function metricActions(
  { task, calls, param }: OrganiserContext,
  chosen: DeclaredMetric | undefined,
): Record<string, Action> {
  const metrics = calls.testsets[":set"]["external-metrics"];
  const pageOf = (set: string, id: string): string => tabPath(task.slug, "external-metrics", { set, id });
  const aboutChosen = (): { param: { task: string; set: string; id: string } } => {
    const { set, id } = chosen ?? missing("external metric");
    return { param: { ...param, set, id } };
  };
  return {
    async declare(form) {
      const set = findTestSet(task, form.text("set")).slug;
      const json = {
        id: form.text("id"),
        name: form.text("name"),
        signature: form.text("signature"),
        kind: readChoice(form, "kind", KIND_CHOICES),
        higherIsBetter: readChoice(form, "better", DIRECTIONS) === "higher",
        needsReferences: form.text("reference-free") === "",
      };
      const { id, name, token } = await parseResponse(metrics.$post({ param: { ...param, set }, json }));
      return { note: `“${name}” is declared, and waits for its scorer.`, token, to: pageOf(set, id) };
    },
    async replace() {
      const about = aboutChosen();
      const { token } = await parseResponse(metrics[":id"].token.$post({ ...about, json: {} }));
      return { note: "The old token no longer works.", token, to: pageOf(about.param.set, about.param.id) };
    },
    async revoke() {
      await metrics[":id"].token.$delete(aboutChosen());
      return { note: "The token no longer works. The scores stay." };
    },
    async remove() {
      await metrics[":id"].$delete(aboutChosen());
      return { note: "The metric is removed, with its scores." };
    },
  };
}
