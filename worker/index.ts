/** The Worker's entry. It adds the site to the backend, and gives the pages their way into the API. */

import { handle } from "@astrojs/cloudflare/handler";
import { parse } from "hono/utils/cookie";
import { LIMITS } from "../core/formats/files/limits.ts";
import type { KeptPage, SiteContext } from "./api-types.ts";
import backend from "./backend.ts";
import { SESSION_COOKIE } from "./features/access/authentication.ts";
import { FORM_OVERHEAD } from "./model/request-limits.ts";
import { type Env, type JobMessage, platformOf } from "./platform/bindings.ts";
import { Cache } from "./platform/cache.ts";
import { replyOnce } from "./platform/form-replies.ts";
import { readMultipart } from "./platform/forms.ts";
import { loadLanguages } from "./platform/languages.ts";
import { withRightOfWay } from "./platform/pacing.ts";
import { type Arrival, UploadGate } from "./platform/upload-gate.ts";
import { servicesOf } from "./providers.ts";

/** A page's calls to the API carry these headers of its visitor, and so have the visitor's rights. */
const CALLER_HEADERS = ["Authorization", "Cookie", "Origin", "CF-Connecting-IP"];

/** Pages have a gate of their own: anyone can post to one, and that must not keep the teams' scripts waiting. */
const uploadGate = new UploadGate();

const keptPages = new Cache<KeptPage>(({ body, headers }) => body.byteLength + 200 * headers.length);

function servePage(
  visit: Request,
  env: Env,
  context: ExecutionContext,
  arrival: Arrival = Date.now,
): Promise<Response> {
  const shared = visit.method === "GET" ? platformOf(env) : undefined;
  const fetchApi: SiteContext["fetchApi"] = async (input, init) => {
    // A form goes beside the call, since writing it out and reading it again would hold its files three times.
    const form = init?.body instanceof FormData ? init.body : undefined;
    const address = input instanceof Request ? input : new URL(input, visit.url);
    const call = new Request(address, form ? { ...init, body: new FormData() } : init);
    for (const name of CALLER_HEADERS) {
      const value = visit.headers.get(name);
      if (value !== null && !call.headers.has(name)) call.headers.set(name, value);
    }
    const pageUpload = form && { form, arrival };
    const readingPage = call.method === "GET" ? shared : undefined;
    return backend.fetch(call, { ...env, pageUpload, readingPage }, context);
  };
  const site: SiteContext = {
    keptPages,
    fetchApi,
    loadLanguages: (langs) => loadLanguages(servicesOf(env), langs),
    readMultipart,
    replyOnce(form, act) {
      const session = visit.headers.get("Authorization") ?? parse(visit.headers.get("Cookie") ?? "")[SESSION_COOKIE];
      const reply = replyOnce(servicesOf(env).db, form, JSON.stringify([visit.url, session]), act);
      // A browser drops its first request at a second click, and that one must still finish.
      context.waitUntil(reply.catch(() => undefined));
      return reply;
    },
  };
  return handle(visit, env, Object.assign(context, site));
}

async function answer(request: Request, env: Env, context: ExecutionContext): Promise<Response> {
  if (new URL(request.url).pathname.startsWith("/api/")) return backend.fetch(request, env, context);
  if (!request.body) return servePage(request, env, context);
  const from = { sender: request.headers.get("CF-Connecting-IP") ?? "", maxBytes: LIMITS.zipBytes + FORM_OVERHEAD };
  return uploadGate.receive(request, from, (arrival, admitted) => servePage(admitted, env, context, arrival));
}

export default {
  ...backend,
  fetch: (request, env, context) =>
    request.method === "GET" ? withRightOfWay(() => answer(request, env, context)) : answer(request, env, context),
} satisfies ExportedHandler<Env, JobMessage>;
