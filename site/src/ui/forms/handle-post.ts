import type { AstroGlobal } from "astro";
import type { Problem } from "../../../../worker/api-types.ts";
import { problemOf } from "../../client/problem.ts";
import type { Form } from "./read-form.ts";

/** All empty unless the request is a post. */
export interface Posted<Result> {
  /** What was typed, to show again. */
  form?: Form;
  result?: Result;
  problem?: Problem;
}

/** Runs `act` on a posted form. A refusal becomes the page's status, and is given back for the page to show. */
export async function handlePost<Result>(
  page: AstroGlobal,
  act: (form: Form) => Promise<Result>,
): Promise<Posted<Result>> {
  const { form, formProblem } = page.locals;
  let problem = formProblem;
  try {
    if (form) return { form, result: await act(form) };
  } catch (error) {
    problem = problemOf(error);
  }
  if (problem) page.response.status = problem.status;
  return { form, problem };
}
