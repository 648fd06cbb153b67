/** Signs a browser in and out. The API sets the session's cookie, and the page passes it on. */
import type { AstroGlobal } from "astro";
import { parseResponse } from "hono/client";
import { connect } from "../../client/api.ts";

function forwardCookies(from: Headers, page: AstroGlobal): void {
  for (const cookie of from.getSetCookie()) page.response.headers.append("Set-Cookie", cookie);
}

export async function signIn(page: AstroGlobal, token: string): Promise<void> {
  const { locals, url } = page;
  const response = await locals.api.session.$post({ json: { token } });
  forwardCookies(response.headers, page);
  locals.identity = await parseResponse(response);
  // The new cookie reaches the browser only with the reply, so the rest of this request goes by the token.
  locals.api = connect(url.origin, locals.cfContext, { Authorization: `Bearer ${token}` });
}

export async function signOut(page: AstroGlobal): Promise<void> {
  const response = await page.locals.api.session.$delete();
  forwardCookies(response.headers, page);
}

/** Where to go after signing in or out: the `next` parameter if it is a page of this site, else the home page. */
export function returnPath({ searchParams, origin }: URL): string {
  const next = URL.parse(searchParams.get("next") ?? "/", origin);
  // A browser would read a path that starts with two slashes as another host.
  if (next?.origin !== origin || !/^\/(?!\/)/.test(next.pathname)) return "/";
  return next.pathname + next.search + next.hash;
}
