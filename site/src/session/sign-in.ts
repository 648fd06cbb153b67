import type { AstroGlobal } from "astro";
import { parseResponse } from "hono/client";

function forwardCookies(from: Headers, page: AstroGlobal): void {
  for (const cookie of from.getSetCookie()) page.response.headers.append("Set-Cookie", cookie);
}

export async function signIn(page: AstroGlobal, token: string): Promise<void> {
  const response = await page.locals.api.session.$post({ json: { token } });
  forwardCookies(response.headers, page);
  page.locals.identity = await parseResponse(response);
}

export async function signOut(page: AstroGlobal): Promise<void> {
  const response = await page.locals.api.session.$delete();
  forwardCookies(response.headers, page);
}
