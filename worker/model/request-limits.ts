/** Middleware that limits how large a request may be, how many uploads are worked on, and how often a call is made. */

import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { ApiError } from "../platform/errors.ts";
import { asReceived, readMultipart } from "../platform/forms.ts";
import { Gate } from "../platform/pacing.ts";
import { type Arrival, MB, UploadGate } from "../platform/upload-gate.ts";
import type { ApiEnv } from "./router.ts";

/** A form may be this much larger than its files, for its other fields and its boundaries. */
export const FORM_OVERHEAD = 64 * 1024;

const uploadGate = new UploadGate();
/** Taking a few at a time keeps the boards quick on deadline night. */
const uploadsInWork = new Gate({ capacity: 3 });

function tooLarge(maxBytes: number): ApiError {
  const stated = maxBytes < MB ? `${maxBytes / 1024} KB` : `${maxBytes / MB} MB`;
  return new ApiError(413, "file_too_large", `The request is too large: this call takes at most ${stated}.`);
}

export function limitBody(maxBytes: number): MiddlewareHandler {
  return bodyLimit({
    maxSize: maxBytes,
    onError: () => {
      throw tooLarge(maxBytes);
    },
  });
}

export const smallBody = limitBody(256 * 1024);

/** `maxBytes` limits the form's files. */
async function readForm(request: Request, maxBytes: number): Promise<FormData> {
  const form = await readMultipart(request, maxBytes + FORM_OVERHEAD).catch((error: unknown) => {
    if (error instanceof ApiError) throw error;
    throw new ApiError(
      400,
      "invalid_request",
      "Send a whole multipart/form-data body with the files attached, as curl -F file=@PATH does.",
    );
  });
  if (!form) throw tooLarge(maxBytes);
  return form;
}

function handedOn(form: FormData, maxBytes: number): Promise<FormData> {
  const bytes = [...form.values()].reduce((sum, value) => sum + (typeof value === "string" ? 0 : value.size), 0);
  if (bytes > maxBytes + FORM_OVERHEAD) throw tooLarge(maxBytes);
  return asReceived(form);
}

/** Reads a multipart form of limited size, and notes when it arrived. It goes after a route's guards. */
export function upload(maxBytes: number): MiddlewareHandler<ApiEnv> {
  return async (c, next) => {
    function take(form: FormData, arrival: Arrival): Promise<void> {
      c.req.bodyCache.formData = form;
      c.set("arrivedAt", arrival());
      return uploadsInWork.pass(1, next);
    }
    const { pageUpload } = c.env;
    if (pageUpload) return take(await handedOn(pageUpload.form, maxBytes), pageUpload.arrival);
    const { actor, services } = c.var;
    const sender = actor.role === "team" ? actor.team.id : actor.role;
    const from = { sender, maxBytes: maxBytes + FORM_OVERHEAD, startedAt: services.startedAt };
    return uploadGate.receive(c.req.raw, from, async (arrival, admitted) =>
      take(await readForm(admitted, maxBytes), arrival),
    );
  };
}

/** Every limit in wrangler.toml has this period. The binding itself does not say when to try again. */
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
