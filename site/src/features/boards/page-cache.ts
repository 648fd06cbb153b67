import { defineMiddleware } from "astro:middleware";
import type { AstroGlobal } from "astro";
import { sha256 } from "hono/utils/crypto";
import type { TaskView } from "../../../../worker/api-types.ts";
import { siteContext } from "../../client/api.ts";

/**
 * A board's page is made of the board and of what surrounds it, so its ETag has a part for each. The board's part is
 * the API's own ETag, which goes back to the API: an unchanged page costs no ranking and no rendering.
 */

interface PageTag {
  /** Headers for the call that reads the board. */
  conditions: Record<string, string>;
  /** The page's headers, given the API's answer. */
  headers(answer: Pick<Response, "headers">): Record<string, string>;
}

export async function pageTag({ request, locals }: AstroGlobal, task: TaskView): Promise<PageTag> {
  const { identity, keptTag } = locals;
  const frame = (await sha256(JSON.stringify([import.meta.env.BUILD, request.url, identity, task])))?.slice(0, 20);
  const known = [request.headers.get("If-None-Match"), keptTag].flatMap(
    (tag) => tag?.match(`"${frame}\\.([\\w.-]+)"`)?.[1] ?? [],
  );
  return {
    conditions: known.length > 0 ? { "If-None-Match": known.map((tag) => `"${tag}"`).join(", ") } : {},
    headers: (answer) => ({
      ETag: `W/"${frame}.${answer.headers.get("ETag")?.split('"')[1]}"`,
      "Cache-Control": "private, no-cache",
      Vary: "Cookie, Authorization",
    }),
  };
}

/**
 * Everyone who is not signed in sees the same page of a board, so it is rendered once for them all. A kept page is
 * checked on every visit just as a browser's copy is, by its ETag, and so is never out of date.
 */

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
