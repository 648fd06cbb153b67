import { refuseAsInvalid } from "../../client/problem.ts";
import type { Form } from "./read-form.ts";

/** Null where the field is blank. */
export function readNumber(form: Form, name: string): number | null {
  const text = form.text(name);
  if (!Number.isFinite(Number(text))) refuseAsInvalid(`${name}: “${text}” is not a number.`);
  return text ? Number(text) : null;
}

export function isChoice<Choice extends string>(choices: Record<Choice, unknown>, text: string): text is Choice {
  return Object.hasOwn(choices, text);
}

/** `choices` are the options of a `Select`. */
export function readChoice<Choice extends string>(form: Form, name: string, choices: Record<Choice, string>): Choice {
  const text = form.text(name);
  return isChoice(choices, text) ? text : refuseAsInvalid(`${name}: Choose one of ${Object.keys(choices).join(", ")}.`);
}
