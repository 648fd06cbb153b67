/** A note crosses the redirect in a cookie that is read once: a URL would be logged, and anyone could write one. */
import type { AstroGlobal } from "astro";
import { generateCookie } from "hono/cookie";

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

export function leaveNote(page: AstroGlobal, to: string, { note, token = "" }: Note): void {
  const path = new URL(to, page.url).pathname;
  setCookie(page, path, String(new URLSearchParams({ note, token, path })), LIFE_SECONDS);
}

export function takeNote(page: AstroGlobal): Note | undefined {
  const { note, token, path } = Object.fromEntries(new URLSearchParams(page.cookies.get(COOKIE)?.value));
  if (path !== page.url.pathname) return undefined;
  setCookie(page, path, "", 0);
  return { note, token };
}
