/**
 * Everyone who is not signed in sees the same page of a board, so it is rendered once for them all. A kept page is
 * checked on every visit just as a browser's copy is, by its ETag, and so is never out of date.
 */
import { defineMiddleware } from "astro:middleware";
import { LRUCache } from "lru-cache";

interface KeptPage {
  body: ArrayBuffer;
  headers: [string, string][];
  etag: string;
}

/** By address. */
const pages = new LRUCache<string, KeptPage>({ max: 100, maxSize: 2 * 1024 * 1024 });

function isAnonymousVisit({ method, headers }: Request): boolean {
  return method === "GET" && !headers.has("Cookie") && !headers.has("Authorization");
}

export const keepPages = defineMiddleware(async ({ request, locals }, next) => {
  if (!isAnonymousVisit(request)) return next();
  const kept = pages.get(request.url);
  locals.keptTag = kept?.etag;
  const page = await next();
  const etag = page.headers.get("ETag");
  if (!etag) return page;
  if (page.status === 304 && etag === kept?.etag && !request.headers.get("If-None-Match")?.includes(etag)) {
    return new Response(kept.body, { headers: kept.headers });
  }
  if (page.status !== 200 || !page.headers.get("Content-Type")?.startsWith("text/html")) return page;
  const body = await page.arrayBuffer();
  pages.set(request.url, { body, headers: [...page.headers], etag }, { size: body.byteLength });
  return new Response(body, page);
});
