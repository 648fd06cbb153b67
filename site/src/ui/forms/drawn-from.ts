/**
 * Every `PostForm` says in hidden fields what it was drawn from: for which reader, and with which saved values. So a form
 * that has been open for a while never acts for someone else, and never undoes a change that its user did not see.
 */
import { hash } from "../../../../core/base/hash.ts";
import type { Identity } from "../../../../worker/api-types.ts";
import { refuse } from "../../client/problem.ts";
import { VISITOR } from "../../features/access/visitor.ts";
import { listOf } from "../wording/lists.ts";
import type { Form } from "./read-form.ts";

export const FORM_ID = "_id";
const READER = "_reader";
const SAVED = "_saved";

/** The text of fields, by name. A ticked box is any text but the empty one. */
export type Fields = Record<string, string>;

const readerOf = ({ role, task, name }: Identity): string => JSON.stringify([role, task, name]);

/** A browser sends line breaks as CRLF. */
const fingerprint = (text: string): string => hash(text.trim().replaceAll("\r\n", "\n")).toString(36);

export function hiddenFields(identity: Identity, saved?: Fields): Fields {
  const fingerprints = Object.entries(saved ?? {}).map(([name, text]) => [name, fingerprint(text)]);
  return {
    [FORM_ID]: crypto.randomUUID(),
    [READER]: readerOf(identity),
    ...(saved && { [SAVED]: String(new URLSearchParams(fingerprints)) }),
  };
}

/** A form with a token in it says for itself whose it is. */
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

/** Tells which fields the user has changed. A form that was drawn with no saved values has changed all that it sent. */
export function editsOf(form: Form): (name: string) => boolean {
  const drawn = new URLSearchParams(form.text(SAVED));
  if (drawn.size === 0) return () => true;
  return (name) => fingerprint(form.text(name)) !== (drawn.get(name) ?? fingerprint(""));
}

/** What the user typed where they changed a field, and elsewhere what is saved now. */
export function withPresent(form: Form, present: Fields): Form {
  const isEdited = editsOf(form);
  return {
    ...form,
    text: (name) => (Object.hasOwn(present, name) && !isEdited(name) ? present[name] : form.text(name)),
  };
}

/** The fields of `present` that somebody has changed since the form was drawn. */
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

/** For a button whose meaning rests on what the page showed, such as the status of a team. */
export function requireUnchanged(form: Form, present: Fields, labelOf: (name: string) => string): void {
  const changed = changedMeanwhile(form, present);
  if (changed.length > 0) refuseAsChanged(changed, present, labelOf, "Look again, and repeat it if you still mean it.");
}
