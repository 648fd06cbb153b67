import { problemOf } from "../../client/problem.ts";

/** How the API refuses what is hidden, to a visitor and to a team. */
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
