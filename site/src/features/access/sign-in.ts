import type { AstroGlobal } from "astro";
import { parseResponse } from "hono/client";
import { connect } from "../../client/client.ts";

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
