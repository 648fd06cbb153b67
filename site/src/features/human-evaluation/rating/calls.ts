import { hc } from "hono/client";
import type { Api } from "../../../../../worker/api-types.ts";
import { ProblemError } from "../../../client/problem.ts";
import { plainMessage } from "../../../ui/wording/refusals.ts";

const PATIENCE_MS = 15_000;

/** With no cookie, so that it makes no difference who else is signed in on this browser. */
async function send(input: string | URL | Request, init?: RequestInit): Promise<Response> {
  const response = await fetch(input, { ...init, credentials: "omit", signal: AbortSignal.timeout(PATIENCE_MS) });
  if (!response.ok) throw new ProblemError(await response.json());
  return response;
}

const headers = { "X-Rater-Token": encodeURIComponent(location.hash.slice(1)) };

export const calls = hc<Api>(location.origin, { fetch: send, headers }).api.v1.rating;

export function reasonOf(error: unknown): string {
  return error instanceof ProblemError
    ? plainMessage(error.problem)
    : "The server did not answer. Check your connection.";
}
