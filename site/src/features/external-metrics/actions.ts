import { parseResponse } from "hono/client";
import type { ExternalMetricView, TaskView } from "../../../../worker/api-types.ts";
import type { Action } from "../../ui/forms/actions.ts";
import { readChoice } from "../../ui/forms/form.ts";
import { missing, type OrganiserContext } from "../../ui/organiser/context.ts";
import { tabPath } from "../../ui/organiser/paths.ts";
import { declaredTracks } from "../../ui/wording/tracks.ts";

export const KIND_CHOICES = { generic: "Generic: the whole translation", term: "Term: the terminology" };
export const DIRECTIONS = { higher: "A higher score", lower: "A lower score" };

/** Gives the options for what a metric is declared for. No slug has a colon. */
export function reachChoices(task: TaskView): Record<string, string> {
  return {
    task: "The whole task",
    ...Object.fromEntries(declaredTracks(task).map(({ slug, title }) => [`track:${slug}`, `Track: ${title}`])),
    ...Object.fromEntries(task.testSets.map(({ slug, title }) => [`set:${slug}`, `Test set: ${title} (${slug})`])),
  };
}

/** Gives the query by which the page's URL names a metric. */
export function queryOf({ id, testSet }: ExternalMetricView): Record<string, string> {
  return testSet === null ? { id } : { set: testSet, id };
}

/** `chosen` is the metric that the page's URL names. */
export function metricActions(
  { task, calls, param }: OrganiserContext,
  chosen: ExternalMetricView | undefined,
): Record<string, Action> {
  const [ofTask, ofSet] = [calls["external-metrics"], calls.testsets[":set"]["external-metrics"]];
  const pageOf = (metric: ExternalMetricView): string => tabPath(task.slug, "external-metrics", queryOf(metric));
  const requireChosen = (): ExternalMetricView => chosen ?? missing("external metric");
  return {
    async declare(form) {
      const [reach, slug] = readChoice(form, "reach", reachChoices(task)).split(":");
      const json = {
        id: form.text("id"),
        name: form.text("name"),
        signature: form.text("signature"),
        kind: readChoice(form, "kind", KIND_CHOICES),
        higherIsBetter: readChoice(form, "better", DIRECTIONS) === "higher",
        needsReferences: form.text("reference-free") === "",
      };
      const { token, ...metric } = await (reach === "set"
        ? parseResponse(ofSet.$post({ param: { ...param, set: slug }, json }))
        : parseResponse(ofTask.$post({ param, json: { ...json, track: slug } })));
      return { note: `“${metric.name}” is declared, and waits for its scorer.`, token, to: pageOf(metric) };
    },
    async replace() {
      const { id, testSet: set } = requireChosen();
      const { token } = await (set
        ? parseResponse(ofSet[":id"].token.$post({ param: { ...param, set, id }, json: {} }))
        : parseResponse(ofTask[":id"].token.$post({ param: { ...param, id }, json: {} })));
      return { note: "The old token no longer works.", token, to: pageOf(requireChosen()) };
    },
    async revoke() {
      const { id, testSet: set } = requireChosen();
      if (set) await ofSet[":id"].token.$delete({ param: { ...param, set, id } });
      else await ofTask[":id"].token.$delete({ param: { ...param, id } });
      return { note: "The token no longer works. The scores stay." };
    },
    async remove() {
      const { id, testSet: set } = requireChosen();
      if (set) await ofSet[":id"].$delete({ param: { ...param, set, id } });
      else await ofTask[":id"].$delete({ param: { ...param, id } });
      return { note: "The metric is removed, with its scores." };
    },
  };
}
