import type { AstroGlobal } from "astro";
import type { Problem } from "../../../worker/api-types.ts";
import { problemOf } from "../api/problem.ts";
import { type Form, readForm } from "./read-form.ts";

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
  maxFileBytes = 0,
): Promise<Posted<Result>> {
  if (page.request.method !== "POST") return {};
  let form: Form | undefined;
  try {
    form = await readForm(page, maxFileBytes);
    return { form, result: await act(form) };
  } catch (error) {
    const problem = problemOf(error);
    page.response.status = problem.status;
    return { form, problem };
  }
}
