import type { AstroGlobal } from "astro";
import { leaveNote, type Note } from "./note.ts";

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
