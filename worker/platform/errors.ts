/** Errors for the caller, which become RFC 9457 problems, and faults of the server, which are logged. */

import type { z } from "@hono/zod-openapi";
import { DrizzleQueryError } from "drizzle-orm";
import { HTTPException } from "hono/http-exception";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { Refusal } from "../../core/base/refusal.ts";
import type { Problem } from "../../schema/api/fields.ts";

const TITLES: Record<number, string> = {
  400: "Bad Request",
  401: "Unauthorized",
  403: "Forbidden",
  404: "Not Found",
  409: "Conflict",
  413: "Content Too Large",
  415: "Unsupported Media Type",
  422: "Unprocessable Content",
  429: "Too Many Requests",
  500: "Internal Server Error",
};

interface ErrorExtras {
  problems?: Problem["problems"];
  retryAfterSeconds?: number;
}

/** A call was refused. Programs rely on `code`, and `detail` tells a person what is wrong and what to do. */
export class ApiError extends Error {
  readonly status: ContentfulStatusCode;
  readonly code: string;
  readonly extras: ErrorExtras;

  constructor(status: ContentfulStatusCode, code: string, detail: string, extras: ErrorExtras = {}) {
    super(detail);
    this.status = status;
    this.code = code;
    this.extras = extras;
  }
}

export function notFound(thing: string): ApiError {
  return new ApiError(404, "not_found", `There is no ${thing}.`);
}

const COUNTED: Record<string, string> = { string: " characters", array: " items" };

/** zod's own messages on bounds and choices speak of types, so they are replaced by what the caller should do. */
function adviceOn(issue: z.core.$ZodIssue): string {
  if (!/^(Too big|Too small|Invalid option):/.test(issue.message)) return issue.message;
  if (issue.code === "invalid_value") return `Use one of ${issue.values.join(", ")}.`;
  if (issue.code === "too_big") {
    return `Give ${issue.inclusive ? "at most" : "less than"} ${issue.maximum}${COUNTED[issue.origin] ?? ""}.`;
  }
  if (issue.code !== "too_small") return issue.message;
  if (issue.minimum === 1 && issue.origin in COUNTED) return "It must not be empty.";
  return `Give ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}${COUNTED[issue.origin] ?? ""}.`;
}

export function invalidRequest(error: z.ZodError): ApiError {
  const faults = error.issues.map((issue) => [issue.path.join("."), adviceOn(issue)].filter(Boolean).join(": "));
  return new ApiError(400, "invalid_request", faults.slice(0, 20).join("\n"));
}

function toApiError(error: unknown): ApiError {
  if (error instanceof ApiError) return error;
  if (error instanceof Refusal) {
    const [{ code }] = error.problems;
    return new ApiError(["file_too_large", "zip_too_large"].includes(code) ? 413 : 422, code, error.message, {
      problems: error.problems,
    });
  }
  if (error instanceof HTTPException && error.status < 500) {
    return new ApiError(error.status, "invalid_request", error.message);
  }
  logFault("to answer a request", error);
  return new ApiError(500, "internal_error", "The server failed. Try again: a file that is sent twice counts once.");
}

/** Turns any error into a response. The API catches its errors nowhere else. */
export function problemResponse(error: unknown): Response {
  const { status, code, message, extras } = toApiError(error);
  const title = TITLES[status] ?? "Error";
  const problem: Problem = { type: "about:blank", title, status, code, detail: message, problems: extras.problems };
  const headers = new Headers({ "Content-Type": "application/problem+json" });
  if (status === 401) headers.set("WWW-Authenticate", "Bearer");
  if (extras.retryAfterSeconds) headers.set("Retry-After", String(extras.retryAfterSeconds));
  return new Response(JSON.stringify(problem), { status, headers });
}

/** A failed query's own message lists its parameters, which can be hidden data, so only its cause is told. */
export function describeFault(error: unknown): string {
  if (error instanceof DrizzleQueryError) return describeFault(error.cause);
  return error instanceof Error ? `${error.name}: ${error.message}` : "An unknown error";
}

export function logFault(doing: string, error: unknown): void {
  const frames = error instanceof Error ? (error.stack?.match(/^ +at .*$/gm) ?? []) : [];
  console.error([`Failed ${doing}: ${describeFault(error)}`, ...frames].join("\n"));
}

/** Logs a failure instead of throwing it. Use it for work that the sweep makes up for later. */
export async function bestEffort(doing: string, work: Promise<unknown>): Promise<void> {
  await work.catch((error: unknown) => logFault(doing, error));
}
