/**
 * Guards against stale forms. Every `PostForm` records in hidden fields the reader that it was rendered for, and a
 * fingerprint of each saved value that it showed. So a form that has been open for a while never acts for someone else,
 * and never undoes a change that its user did not see.
 */

import { hash } from "../../../../core/base/hash.ts";
import type { Identity } from "../../../../worker/api-types.ts";
import { VISITOR } from "../../client/api.ts";
import { refuse } from "../../client/problem.ts";
import { listOf } from "../wording/format.ts";
import { fieldLabel } from "../wording/messages.ts";
import type { Form } from "./form.ts";

export const FORM_ID = "_id";
const READER = "_reader";
const SAVED = "_saved";

/** The text of fields, by name. A ticked box is any text but the empty one. */
export type Fields = Record<string, string>;

const readerOf = ({ role, task, name }: Identity): string => JSON.stringify([role, task, name]);

/** Line breaks are normalised, because a browser sends them as CRLF. */
const fingerprint = (text: string): string => hash(text.trim().replaceAll("\r\n", "\n")).toString(36);

export function hiddenFields(identity: Identity, saved?: Fields): Fields {
  const fingerprints = Object.entries(saved ?? {}).map(([name, text]) => [name, fingerprint(text)]);
  return {
    [FORM_ID]: crypto.randomUUID(),
    [READER]: readerOf(identity),
    ...(saved && { [SAVED]: String(new URLSearchParams(fingerprints)) }),
  };
}

/** Refuses a form that was rendered for another reader, unless it has a token field and so signs its sender in. */
export function requireSameReader(form: Form, identity: Identity): void {
  const reader = form.text(READER);
  if (!reader || reader === readerOf(identity) || form.text("token")) return;
  if (identity.role === "visitor") {
    const detail = "Your session ended after this page was opened, so nothing was changed.";
    refuse({ status: 401, code: "session_ended", title: "You are signed out", detail });
  }
  const before = reader === readerOf(VISITOR) ? "before you signed in" : "for someone else";
  const detail = `The page was opened ${before}, and this browser is now signed in as “${identity.name}”. Nothing was changed.`;
  refuse({ status: 409, code: "other_reader", title: "You are signed in as someone else", detail });
}

/** Tells which fields the user has changed. In a form that was rendered with no saved values, all count as changed. */
export function editsOf(form: Form): (name: string) => boolean {
  const drawn = new URLSearchParams(form.text(SAVED));
  if (drawn.size === 0) return () => true;
  return (name) => fingerprint(form.text(name)) !== (drawn.get(name) ?? fingerprint(""));
}

/** Gives a form that has the user's text in the fields that they changed, and the `present` saved text in the others. */
export function withPresent(form: Form, present: Fields): Form {
  const isEdited = editsOf(form);
  return {
    ...form,
    text: (name) => (Object.hasOwn(present, name) && !isEdited(name) ? present[name] : form.text(name)),
  };
}

/** The fields of `present` that somebody has changed since the form was rendered. */
function changedMeanwhile(form: Form, present: Fields): string[] {
  const drawn = new URLSearchParams(form.text(SAVED));
  if (drawn.size === 0) return [];
  return Object.keys(present).filter((name) => fingerprint(present[name]) !== (drawn.get(name) ?? fingerprint("")));
}

const LONGEST_SHOWN = 200;

function refuseAsChanged(names: string[], present: Fields, labelOf: (name: string) => string, cure: string): never {
  const changes = names.map((name) => {
    const text = present[name].length > LONGEST_SHOWN ? `${present[name].slice(0, LONGEST_SHOWN)}…` : present[name];
    return `${labelOf(name)} is now ${text ? `“${text}”` : "empty"}`;
  });
  const detail = `Somebody changed this after you opened the page: ${listOf(changes)}. Nothing was saved. ${cure}`;
  return refuse({ status: 409, code: "changed_meanwhile", title: "Conflict", detail });
}

/**
 * Reads a form that edits something: as `withPresent`, but it refuses where the user and somebody else have given one
 * field different values. `labelOf` names a field in a sentence, as in "the quota". Fields with one label are one value,
 * as a date and its time are.
 */
export function mergeEdits(form: Form, present: Fields, labelOf: (name: string) => string): Form {
  const isEdited = editsOf(form);
  const edited = new Set(Object.keys(present).filter(isEdited).map(labelOf));
  const conflicts = changedMeanwhile(form, present).filter(
    (name) => edited.has(labelOf(name)) && fingerprint(form.text(name)) !== fingerprint(present[name]),
  );
  if (conflicts.length > 0) refuseAsChanged(conflicts, present, labelOf, "Save again to put yours in its place.");
  return withPresent(form, present);
}

/** Refuses if what the page showed has changed since. A button such as "Approve" means something only for that state. */
export function requireUnchanged(form: Form, present: Fields, labelOf: (name: string) => string): void {
  const changed = changedMeanwhile(form, present);
  if (changed.length > 0) refuseAsChanged(changed, present, labelOf, "Look again, and repeat it if you still mean it.");
}

/** These fields are never shown back to the user: secrets, and the hidden fields that a page fills in. */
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
