/** The API refuses a change whose consequences were not confirmed, and `ConfirmConsequences` then asks for that. */
import type { Consequence, Problem } from "../../../../worker/api-types.ts";
import { type Form, isChoice } from "../forms/form.ts";

export const CONFIRMED = "confirmed";

const PUBLIC = "This makes hidden things public";

/** The heading for each consequence. The gravest come first. */
const HEADINGS: Record<Consequence, string> = {
  names: PUBLIC,
  scores: PUBLIC,
  outputs: PUBLIC,
  holdout: PUBLIC,
  publication: "This publishes the results",
  source: "This hands out hidden text",
  closes: "This closes the task, or a part of it",
  reopens: "This opens the task again",
  rankings: "This changes final rankings",
  unknown_condition: "Check the condition’s name",
};

export const needsConfirmation = (problem: Problem | undefined): boolean => problem?.code === "confirmation_needed";

export function headingOf({ problems = [] }: Problem): string | undefined {
  return Object.entries(HEADINGS).find(([consequence]) => problems.some(({ code }) => code === consequence))?.[1];
}

/** Gives the consequences that the user has confirmed, for a call's field `confirmed`. There are none until they are asked. */
export function confirmedIn(form: Form): Consequence[] {
  return form
    .text(CONFIRMED)
    .split(" ")
    .filter((code) => isChoice(HEADINGS, code));
}
