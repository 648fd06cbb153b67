import type { Problem } from "../../../worker/api-types.ts";

/** A request that the API, or a page on its behalf, turned down. Left uncaught, it becomes the error page. */
export class ProblemError extends Error {
  override readonly name = "ProblemError";
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

export function refuse(problem: Omit<Problem, "type">): never {
  throw new ProblemError({ type: "about:blank", ...problem });
}

export function refuseAsInvalid(detail: string): never {
  return refuse({ status: 400, code: "invalid_request", title: "Bad Request", detail });
}

export function refuseAsMissing(detail: string): never {
  return refuse({ status: 404, code: "not_found", title: "Not Found", detail });
}

/** Gives the problem of a caught `ProblemError`, for a page to show. Any other error is thrown again. */
export function problemOf(error: unknown): Problem {
  if (error instanceof ProblemError) return error.problem;
  throw error;
}

/** The API refuses hidden data with these codes: the first to a visitor, and the second to a team. */
export const HIDDEN = ["token_needed", "forbidden"];

/** Gives nothing for a refusal with one of these codes, which the page then explains in its own words. */
export async function unlessRefused<Answer>(codes: string[], call: Promise<Answer>): Promise<Answer | undefined> {
  try {
    return await call;
  } catch (error) {
    if (codes.includes(problemOf(error).code)) return undefined;
    throw error;
  }
}
