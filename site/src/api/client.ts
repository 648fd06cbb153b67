import { hc } from "hono/client";
import type { Api, SiteContext } from "../../../worker/api-types.ts";
import { ProblemError } from "./problem.ts";

export type ApiClient = ReturnType<typeof hc<Api>>["api"]["v1"];

function isSiteContext(context: object): context is SiteContext {
  return "fetchApi" in context;
}

/** A client that calls the API as the visitor. Any answer but a success is thrown as a `ProblemError`. */
export function connect(origin: string, context: object, headers?: Record<string, string>): ApiClient {
  if (!isSiteContext(context)) throw new Error("The site runs only inside the Worker, which gives it the API.");
  const fetchOrThrow: SiteContext["fetchApi"] = async (input, init) => {
    const response = await context.fetchApi(input, init);
    if (!response.ok) throw new ProblemError(await response.json());
    return response;
  };
  return hc<Api>(origin, { fetch: fetchOrThrow, headers }).api.v1;
}

/** Hono's client puts a parameter into the path as it is, so one from the address bar must be escaped. */
export function pathParameter(value = ""): string {
  return encodeURIComponent(value);
}
