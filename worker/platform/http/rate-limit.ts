import type { MiddlewareHandler } from "hono";
import { ApiError } from "./problems.ts";
import type { ApiEnv } from "./router.ts";

/** The period of every limit in wrangler.toml. The binding itself gives no time to retry. */
const PERIOD_SECONDS = 60;

/** Checks are counted by team, and everything else by address. */
export function rateLimit(binding: "REGISTRATIONS" | "SIGN_INS" | "CHECKS"): MiddlewareHandler<ApiEnv> {
  return async (c, next) => {
    const { actor } = c.var;
    const byTeam = binding === "CHECKS" && actor.role === "team";
    const { success } = await c.env[binding].limit({
      key: byTeam ? actor.team.id : (c.req.header("CF-Connecting-IP") ?? ""),
    });
    if (!success) {
      throw new ApiError(429, "rate_limited", "Too many of these calls. Wait a minute, then try again.", {
        retryAfterSeconds: PERIOD_SECONDS,
      });
    }
    await next();
  };
}
