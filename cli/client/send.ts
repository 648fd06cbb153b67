import * as z from "zod";
import { causeOf, Failure } from "../failure.ts";

/** Proxies and other servers answer in other shapes. */
const Problem = z.object({ code: z.string(), detail: z.string() });

/** The server understood, and said no. */
export class Refused extends Failure {
  readonly status: number;
  readonly code: string;

  constructor(status: number, { code, detail }: z.infer<typeof Problem>) {
    super(detail);
    this.status = status;
    this.code = code;
  }
}

/** The server is away or unwell, so the same call may work later. */
export class Outage extends Failure {}

function jsonIn(body: string): unknown {
  try {
    return JSON.parse(body);
  } catch {
    return undefined;
  }
}

/** `fetch`, for calls that answer with JSON, a download or nothing. Whatever else happens becomes one sentence. */
export async function send(url: string | URL | Request, init?: RequestInit): Promise<Response> {
  const { origin } = new URL(url instanceof Request ? url.url : url);
  const unreachable = (error: unknown): never => {
    throw new Outage(
      `Cannot reach ${origin} (${causeOf(error)}); check TERMBOARD_URL, and that the server is running.`,
    );
  };
  // A redirect would turn an upload into a GET, or drop the token.
  const response = await fetch(url, { ...init, redirect: "manual" }).catch(unreachable);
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
