import { defineMiddleware, sequence } from "astro:middleware";
import { parseResponse } from "hono/client";
import { connect } from "./api/client.ts";
import { problemOf } from "./api/problem.ts";
import { keepPages } from "./board/kept-pages.ts";
import { metricLabel } from "./metrics.ts";
import { VISITOR } from "./session/visitor.ts";

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "form-action 'self'",
  "base-uri 'none'",
  "frame-ancestors 'none'",
].join("; ");

const protect = defineMiddleware(async (_, next) => {
  const response = await next();
  // The development server injects its styles and scripts inline.
  if (import.meta.env.PROD) response.headers.set("Content-Security-Policy", POLICY);
  // What a page shows depends on who asks, so none is kept unless it has an ETag that says who did.
  if (!response.headers.has("ETag")) response.headers.set("Cache-Control", "private, no-store");
  response.headers.set("X-Content-Type-Options", "nosniff");
  response.headers.set("Referrer-Policy", "same-origin");
  return response;
});

const serveAsVisitor = defineMiddleware(async (context, next) => {
  const { locals, url } = context;
  // The middleware runs a second time on the way to the error page.
  if (locals.problem) return next();
  locals.here = url.pathname + url.search;
  locals.api = connect(url.origin, locals.cfContext);
  locals.identity = VISITOR;
  locals.labelOf = metricLabel;
  try {
    locals.identity = await parseResponse(locals.api.session.$get());
    const page = await next();
    // Rendered whole, so that a fault half-way down gives the error page and not a broken connection.
    return page.body ? new Response(await page.arrayBuffer(), page) : page;
  } catch (error) {
    locals.problem = problemOf(error);
    const { body, headers } = await context.rewrite(new Request(new URL("/500", url)));
    return new Response(body, { headers, status: locals.problem.status });
  }
});

export const onRequest = sequence(protect, keepPages, serveAsVisitor);
