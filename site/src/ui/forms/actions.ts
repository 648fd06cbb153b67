/**
 * A page names its actions, and `runActions` runs the one whose `ActionButton` was pressed:
 *
 *     const outcome = await runActions(Astro, { async rename(form) { …; return { note: "Renamed." }; } });
 *     if (outcome instanceof Response) return outcome;
 */

import type { AstroGlobal } from "astro";
import type { Problem } from "../../../../worker/api-types.ts";
import { refuseAsInvalid } from "../../client/problem.ts";
import { type Fields, withPresent } from "./drawn-from.ts";
import { handlePost } from "./handle-post.ts";
import { type Note, takeNote } from "./note.ts";
import type { Form } from "./read-form.ts";
import { seeOtherWith } from "./redirect.ts";

/** Ends in a redirect, by default to the same page without its query, where the note is shown. */
export interface Done extends Note {
  to?: string;
}

/**
 * An action that changes nothing, such as a dry run, gives the page something to `show` instead. So does one that has
 * `created` more than a note can carry: a reload then shows the same page, and creates nothing.
 */
export type Action<Shown = never> = (form: Form) => Promise<Done | { show: Shown; created?: boolean }>;

/** The text of a form's fields, by name. A ticked box is any text but the empty one. */
export type Values = (name: string) => string;

export interface Outcome<Shown = unknown> extends Partial<Note> {
  problem?: Problem;
  shown?: Shown;
  /** What was typed, where the form with this action, or these, was just refused, and otherwise what is saved. */
  values(action: string | string[], saved?: Fields): Values;
}

export async function runActions<Shown = never>(
  page: AstroGlobal,
  actions: Record<string, Action<Shown>>,
): Promise<Response | Outcome<Shown>> {
  const { form, result, problem } = await handlePost(page, (form) => {
    const name = form.text("action");
    if (!Object.hasOwn(actions, name)) refuseAsInvalid("This page has no such form. Load it again, and try once more.");
    return actions[name](form);
  });
  const values: Outcome["values"] = (action, saved = {}) =>
    form && [action].flat().includes(form.text("action")) ? withPresent(form, saved).text : (name) => saved[name] ?? "";
  if (!result) return problem ? { problem, values } : { ...takeNote(page), values };
  if (!("show" in result)) return seeOtherWith(page, result.to ?? page.url.pathname, result);
  if (result.created) page.response.status = 201;
  return { shown: result.show, values };
}
