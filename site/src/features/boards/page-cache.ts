/**
 * A page that shows boards is made of them and of what surrounds them, so its ETag has a part for each. The boards' part
 * is the API's own ETag, which goes back to the API: an unchanged page costs no ranking and no rendering.
 *
 * Everyone who is not signed in sees the same page, so it is rendered once for them all. A kept page is checked on every
 * visit just as a browser's copy is, by its ETag, and so is never out of date.
 */
import { defineMiddleware } from "astro:middleware";
import type { AstroGlobal } from "astro";
import type { ClientRequestOptions } from "hono/client";
import { sha256 } from "hono/utils/crypto";
import type { TaskView } from "../../../../worker/api-types.ts";
import { apiFetch, siteContext } from "../../client/api.ts";

/** This ends a page that its reader has already. */
class Unchanged extends Error {}

/**
 * Gives the options for the call whose ETag becomes the page's. That call ends the page with a 304 if nothing has
 * changed. So make it the first after `task`, and show nothing that could change while its ETag and `task` stay the same.
 */
export async function taggingPage({ request, locals }: AstroGlobal, task: TaskView): Promise<ClientRequestOptions> {
  const { identity, keptTag, cfContext } = locals;
  const frame = (await sha256(JSON.stringify([import.meta.env.BUILD, request.url, identity, task])))?.slice(0, 20);
  const known = [request.headers.get("If-None-Match"), keptTag].flatMap(
    (tag) => tag?.match(`"${frame}\\.([\\w.-]+)"`)?.[1] ?? [],
  );
  const fetch: ReturnType<typeof apiFetch> = async (input, init) => {
    const answer = await apiFetch(cfContext)(input, init);
    const ofBoards = answer.headers.get("ETag")?.split('"')[1];
    locals.tag = ofBoards && `W/"${frame}.${ofBoards}"`;
    if (answer.status === 304) throw new Unchanged();
    return answer;
  };
  return { fetch, headers: known.length > 0 ? { "If-None-Match": known.map((tag) => `"${tag}"`).join(", ") } : {} };
}

export const tagPages = defineMiddleware(async ({ locals }, next) => {
  const page = await next().catch((error: unknown) => {
    if (error instanceof Unchanged) return new Response(null, { status: 304 });
    throw error;
  });
  if (locals.tag && !locals.problem) {
    const headers = { ETag: locals.tag, "Cache-Control": "private, no-cache", Vary: "Cookie, Authorization" };
    for (const [name, value] of Object.entries(headers)) page.headers.set(name, value);
  }
  return page;
});

function isAnonymousVisit({ method, headers }: Request): boolean {
  return method === "GET" && !headers.has("Cookie") && !headers.has("Authorization");
}

export const keepPages = defineMiddleware(async ({ request, locals }, next) => {
  if (!isAnonymousVisit(request)) return next();
  const { keptPages } = siteContext(locals.cfContext);
  const kept = keptPages.get(request.url);
  locals.keptTag = kept?.etag;
  const page = await next();
  const etag = page.headers.get("ETag");
  if (!etag) return page;
  if (page.status === 304 && etag === kept?.etag && !request.headers.get("If-None-Match")?.includes(etag)) {
    return new Response(kept.body, { headers: kept.headers });
  }
  if (page.status !== 200 || !page.headers.get("Content-Type")?.startsWith("text/html")) return page;
  const body = await page.arrayBuffer();
  keptPages.set(request.url, { body, headers: [...page.headers], etag });
  return new Response(body, page);
});
