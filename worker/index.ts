import { handle } from "@astrojs/cloudflare/handler";
import type { SiteContext } from "./api-types.ts";
import backend from "./backend.ts";
import type { Env, JobMessage } from "./services.ts";

/** What makes a page's call the visitor's own. */
const CALLER_HEADERS = ["Authorization", "Cookie", "Origin", "CF-Connecting-IP"];

function siteContext(visit: Request, env: Env, context: ExecutionContext): ExecutionContext & SiteContext {
  const fetchApi: SiteContext["fetchApi"] = async (input, init) => {
    const call = new Request(input instanceof Request ? input : new URL(input, visit.url), init);
    for (const name of CALLER_HEADERS) {
      const value = visit.headers.get(name);
      if (value !== null && !call.headers.has(name)) call.headers.set(name, value);
    }
    return backend.fetch(call, env, context);
  };
  return Object.assign(context, { fetchApi });
}

export default {
  ...backend,
  fetch: (request, env, context) =>
    new URL(request.url).pathname.startsWith("/api/")
      ? backend.fetch(request, env, context)
      : handle(request, env, siteContext(request, env, context)),
} satisfies ExportedHandler<Env, JobMessage>;
