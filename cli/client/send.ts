/** Sends requests to the server, turns whatever goes wrong into one sentence, and tries again where that is safe. */
import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { causeOf, Failure, note } from "../terminal/terminal.ts";

/** The API's refusals have this shape. An answer from a proxy or from another server does not. */
const Problem = z.object({ code: z.string(), detail: z.string() });

/** The API has refused the request. */
export class Refused extends Failure {
  readonly status: number;
  readonly code: string;

  constructor(status: number, { code, detail }: z.infer<typeof Problem>) {
    super(detail);
    this.status = status;
    this.code = code;
  }
}

/** The server could not be reached or has failed, so the same call may work later. */
export class Outage extends Failure {}

/** The calls that carry somebody's work, and that act once however often they are sent: uploads, backup and restore. */
const RETRIED = /^(POST \/api\/v1\/tasks\/.*\/(submissions|check)$|\w+ \/api\/v1\/(backup|restore)\b)/;
const WAITS_MS = [250, 500, 1000, 2000, 4000];

/** The servers that have answered this command. */
const answering = new Set<string>();

/** Where nothing has ever listened, the address is more likely wrong than the server away for a moment. */
function isWrongAddress(origin: string, error: unknown): boolean {
  if (answering.has(origin) || !(error instanceof Error)) return false;
  const code = "code" in error ? error.code : undefined;
  return code === "ECONNREFUSED" || code === "ENOTFOUND" || isWrongAddress(origin, error.cause);
}

function jsonIn(body: string): unknown {
  try {
    return JSON.parse(body);
  } catch {
    return undefined;
  }
}

async function sendOnce(url: URL, init?: RequestInit): Promise<Response> {
  const { origin } = url;
  const unreachable = (error: unknown): never => {
    throw new Outage(
      `Cannot reach ${origin} (${causeOf(error)}); check TERMBOARD_URL, and that the server is running.`,
      { cause: error },
    );
  };
  // A redirect would turn an upload into a GET, or drop the token.
  const response = await fetch(url, { ...init, redirect: "manual" }).catch(unreachable);
  answering.add(origin);
  const { ok, status, headers } = response;
  if (status === 204) return response;
  if (ok && headers.has("Content-Disposition")) {
    return new Response(await response.arrayBuffer().catch(unreachable), { headers });
  }
  const body = jsonIn(await response.text().catch(unreachable));
  if (ok && body !== undefined) return Response.json(body, { status });

  const problem = Problem.safeParse(body).data;
  if (status >= 500) throw new Outage(problem?.detail ?? `${origin} answered with status ${status}; try again later.`);
  if (problem) throw new Refused(status, problem);
  const moved = headers.get("Location");
  if (moved) throw new Failure(`${origin} redirects to ${moved}; set TERMBOARD_URL to the address that it has now.`);
  throw new Failure(`${origin} does not answer as Termboard does (status ${status}); check TERMBOARD_URL.`);
}

/** Replaces `fetch` for calls that answer with JSON, a download or nothing. Whatever else happens becomes one sentence. */
export async function send(address: string | URL | Request, init?: RequestInit): Promise<Response> {
  const url = new URL(address instanceof Request ? address.url : address);
  const waits = RETRIED.test(`${init?.method ?? "GET"} ${url.pathname}`) ? WAITS_MS : [];
  for (const wait of waits) {
    try {
      return await sendOnce(url, init);
    } catch (error) {
      if (!(error instanceof Outage) || isWrongAddress(url.origin, error)) throw error;
      if (wait === waits[0]) note("The server did not answer, or failed. Trying again …");
    }
    await sleep(wait);
  }
  return sendOnce(url, init);
}

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 2_000;
const LONGEST_OUTAGE_MS = 120_000;

/** Asks until the answer is final, less and less often, and rides out a restart of the server. */
export async function poll<Answer>(ask: () => Promise<Answer>, isFinal: (answer: Answer) => boolean): Promise<Answer> {
  let awaySince: number | undefined;
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(1.3 * pause, LONGEST_PAUSE_MS)) {
    try {
      const answer = await ask();
      if (isFinal(answer)) return answer;
      awaySince = undefined;
    } catch (error) {
      if (!(error instanceof Outage)) throw error;
      if (awaySince === undefined) note("The server is not answering. What was sent is stored; still waiting …");
      awaySince ??= Date.now();
      if (Date.now() - awaySince > LONGEST_OUTAGE_MS) throw error;
    }
    await sleep(pause);
  }
}
