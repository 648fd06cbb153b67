import { fieldLabel } from "../wording/fields.ts";
import { editsOf } from "./drawn-from.ts";
import type { Form } from "./read-form.ts";

/** Secrets, and fields that a page fills in to know its own form again. */
const NOT_TYPED = /^(?:_|(?:token|action|intent|basis|candidate|submission|version)$)/;
const DATE_PART = /^(.+)-(?:day|time|zone)$/;

/** What the user entered in a form, under the names that its page gives the fields. A date's parts are one entry. */
export function typedIn(form: Form): { label: string; value: string }[] {
  const textOf = (name: string): string => {
    if (form.fields.has(`${name}-day`)) {
      const [day, time, zone] = ["day", "time", "zone"].map((part) => form.text(`${name}-${part}`));
      return (day || time) && [day, time, zone].filter(Boolean).join(" ");
    }
    const texts = form.fields.getAll(name).map((value) => (typeof value === "string" ? value.trim() : value.name));
    return texts.join() === "on" ? "Ticked" : texts.join("\n").trim();
  };
  const edited = [...form.fields.keys()].filter((name) => !NOT_TYPED.test(name)).filter(editsOf(form));
  return [...new Set(edited.map((name) => name.replace(DATE_PART, "$1")))]
    .map((name) => ({ label: fieldLabel(name), value: textOf(name) }))
    .filter(({ value }) => value);
}
