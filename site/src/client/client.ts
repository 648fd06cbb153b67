import { hc } from "hono/client";
import type { Api, SiteContext } from "../../../worker/api-types.ts";
import { ProblemError } from "./problem.ts";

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
