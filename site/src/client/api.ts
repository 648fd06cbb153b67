/** Pages get all their data from the API, which the Worker lets them call as the visitor. */
import { hc, parseResponse } from "hono/client";
import type { Api, Identity, SiteContext, TaskView, TestSetView, TrackView } from "../../../worker/api-types.ts";
import { ProblemError, refuseAsMissing } from "./problem.ts";

export type ApiClient = ReturnType<typeof hc<Api>>["api"]["v1"];

function isSiteContext(context: object): context is SiteContext {
  return "fetchApi" in context;
}

export function siteContext(context: object): SiteContext {
  if (!isSiteContext(context)) throw new Error("The site runs only inside the Worker, which gives it the API.");
  return context;
}

/** Calls the API as the visitor. A refusal or a failure is thrown as a `ProblemError`. */
export function apiFetch(context: object): SiteContext["fetchApi"] {
  const { fetchApi } = siteContext(context);
  return async (input, init) => {
    const response = await fetchApi(input, init);
    if (response.status >= 400) throw new ProblemError(await response.json());
    return response;
  };
}

export function connect(origin: string, context: object, headers?: Record<string, string>): ApiClient {
  return hc<Api>(origin, { fetch: apiFetch(context), headers }).api.v1;
}

/** Hono's client puts a parameter into the path as it is, so one from the address bar must be escaped. */
export function pathParameter(value = ""): string {
  return encodeURIComponent(value);
}

export function loadTask(api: ApiClient, slug?: string): Promise<TaskView> {
  return parseResponse(api.tasks[":task"].$get({ param: { task: pathParameter(slug) } }));
}

export function findTestSet(task: TaskView, slug?: string): TestSetView {
  return (
    task.testSets.find((testSet) => testSet.slug === slug) ??
    refuseAsMissing(`The task ${task.slug} has no test set ${slug}. Its page lists those that it has.`)
  );
}

/** With no slug, this finds the first track that has a test set to rank, as the API does. */
export function findTrack({ slug: task, tracks }: TaskView, slug?: string | null): TrackView {
  if (!slug) return tracks.find(({ testSets }) => testSets.length > 0) ?? tracks[0];
  return (
    tracks.find((track) => track.slug === slug) ??
    refuseAsMissing(`The task ${task} has no track ${slug}. Its page lists those that it has.`)
  );
}

/** The identity of anyone who is not signed in. */
export const VISITOR: Identity = { role: "visitor", name: null, task: null };

/** The token of a team or a named organiser is valid for one task. In any other task, its holder is a visitor. */
export function roleIn(task: string, identity: Identity): Identity["role"] {
  return identity.task === null || identity.task === task ? identity.role : "visitor";
}
