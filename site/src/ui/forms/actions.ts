/**
 * How a page answers a posted form. It names its actions, and `runActions` runs the one whose `ActionButton` was pressed:
 *
 *     const posted = await runActions(Astro, { async rename(form) { …; return { note: "Renamed." }; } });
 *     if (posted instanceof Response) return posted;
 *
 * An action that succeeds ends in a redirect, and the next page shows its note. A page with one form, or with a reply
 * of its own, calls `handlePost` directly.
 */
import type { AstroGlobal } from "astro";
import { generateCookie } from "hono/cookie";
import type { Problem } from "../../../../worker/api-types.ts";
import { problemOf, refuseAsInvalid } from "../../client/problem.ts";
import { type Fields, withPresent } from "./edits.ts";
import type { Form } from "./form.ts";

/** A note crosses the redirect in a cookie that is read once. In a URL it would be logged, and anyone could forge it. */
export interface Note {
  /** What was done. */
  note: string;
  /** A new token, which can be shown only this once. */
  token?: string;
}

const COOKIE = "termboard_note";
const LIFE_SECONDS = 60;

function setCookie({ response, url }: AstroGlobal, path: string, value: string, maxAge: number): void {
  const secure = url.protocol === "https:";
  const cookie = generateCookie(COOKIE, value, { path, maxAge, secure, httpOnly: true, sameSite: "Strict" });
  response.headers.append("Set-Cookie", cookie);
}

function leaveNote(page: AstroGlobal, to: string, { note, token = "" }: Note): void {
  const path = new URL(to, page.url).pathname;
  setCookie(page, path, String(new URLSearchParams({ note, token, path })), LIFE_SECONDS);
}

/** Reads the note that was left for this page, and deletes its cookie. */
export function takeNote(page: AstroGlobal): Note | undefined {
  const { note, token, path } = Object.fromEntries(new URLSearchParams(page.cookies.get(COOKIE)?.value));
  if (path !== page.url.pathname) return undefined;
  setCookie(page, path, "", 0);
  return { note, token };
}

/** Ends a form post. Unlike `Astro.redirect`, it keeps the headers set so far, such as the session's cookie. */
export function seeOther(page: AstroGlobal, path: string): Response {
  const headers = new Headers(page.response.headers);
  headers.set("Location", path);
  return new Response(null, { status: 303, headers });
}

export function seeOtherWith(page: AstroGlobal, path: string, note: Note): Response {
  leaveNote(page, path, note);
  return seeOther(page, path);
}

/** Every field is empty unless the request is a post. */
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

/** An action that is done redirects to `to`, by default the same page without its query, and the note is shown there. */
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

export interface PostedAction<Shown = unknown> extends Partial<Note> {
  problem?: Problem;
  shown?: Shown;
  /** The values for a form's fields: what was typed if the form has just been posted to `action`, or else `saved`. */
  values(action: string | string[], saved?: Fields): Values;
}

export async function runActions<Shown = never>(
  page: AstroGlobal,
  actions: Record<string, Action<Shown>>,
): Promise<Response | PostedAction<Shown>> {
  const { form, result, problem } = await handlePost(page, (form) => {
    const name = form.text("action");
    if (!Object.hasOwn(actions, name)) refuseAsInvalid("This page has no such form. Load it again, and try once more.");
    return actions[name](form);
  });
  const values: PostedAction["values"] = (action, saved = {}) =>
    form && [action].flat().includes(form.text("action")) ? withPresent(form, saved).text : (name) => saved[name] ?? "";
  if (!result) return problem ? { problem, values } : { ...takeNote(page), values };
  if (!("show" in result)) return seeOtherWith(page, result.to ?? page.url.pathname, result);
  if (result.created) page.response.status = 201;
  return { shown: result.show, values };
}
