/** Runs around every page: sets the security headers, finds out who is asking, reads a posted form, and shows refusals. */
import { defineMiddleware, sequence } from "astro:middleware";
import type { APIContext, MiddlewareNext } from "astro";
import { parseResponse } from "hono/client";
import { metricLabel } from "../../core/reports/labels.ts";
import { connect, siteContext, VISITOR } from "./client/api.ts";
import { problemOf } from "./client/problem.ts";
import { keepPages, tagPages } from "./features/boards/page-cache.ts";
import { FORM_ID, requireSameReader } from "./ui/forms/edits.ts";
import { readForm } from "./ui/forms/form.ts";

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
  // What a page shows depends on who asks, so it may be stored only if it has an ETag, which covers the reader.
  if (!response.headers.has("ETag")) response.headers.set("Cache-Control", "private, no-store");
  response.headers.set("X-Content-Type-Options", "nosniff");
  response.headers.set("Referrer-Policy", "same-origin");
  return response;
});

async function render(next: MiddlewareNext): Promise<Response> {
  const page = await next();
  // The page is rendered whole, so that a fault half-way down gives the error page and not a broken connection.
  return page.body ? new Response(await page.arrayBuffer(), page) : page;
}

/** Reads the form before the page runs, so that what was typed is kept even if the page turns its reader away. */
async function answerPost(context: APIContext, next: MiddlewareNext): Promise<Response> {
  const { locals } = context;
  try {
    locals.form = await readForm(context);
  } catch (error) {
    locals.formProblem = problemOf(error);
  }
  const { form } = locals;
  if (!form?.text(FORM_ID)) return render(next);
  return siteContext(locals.cfContext).replyOnce(form.fields, () => {
    requireSameReader(form, locals.identity);
    return render(next);
  });
}

const serveAsVisitor = defineMiddleware(async (context, next) => {
  const { locals, url, request } = context;
  // The middleware runs a second time on the way to the error page.
  if (locals.problem) return next();
  locals.here = url.pathname + url.search;
  locals.api = connect(url.origin, locals.cfContext);
  locals.identity = VISITOR;
  locals.labelOf = metricLabel;
  try {
    locals.identity = await parseResponse(locals.api.session.$get());
    return await (request.method === "POST" ? answerPost(context, next) : render(next));
  } catch (error) {
    locals.problem = problemOf(error);
    const { body, headers } = await context.rewrite(new Request(new URL("/500", url)));
    return new Response(body, { headers, status: locals.problem.status });
  }
});

export const onRequest = sequence(protect, keepPages, serveAsVisitor, tagPages);
