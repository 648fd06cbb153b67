import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { Gate } from "../pacing.ts";
import { ApiError } from "./problems.ts";
import type { ApiEnv } from "./router.ts";

export const MB = 1024 * 1024;
/** Room for the other fields of a form, and its boundaries. */
const FORM_OVERHEAD = 64 * 1024;

/**
 * An upload arrives when it starts, so that a slow line costs a team nothing. Past this time the clock runs
 * again, or a request could be opened before the deadline and filled at leisure.
 */
const TRANSFER_GRACE_MS = 60_000;

/** An isolate has 128 MB for all its requests. */
const bytesInMemory = new Gate({ capacity: 24 * MB, leaseMs: 20_000 });
/** Taking a few at a time keeps the boards quick on deadline night. */
const uploadsInWork = new Gate({ capacity: 3, leaseMs: 20_000 });

export function limitBody(maxBytes: number, overhead = 0): MiddlewareHandler {
  const stated = maxBytes < MB ? `${maxBytes / 1024} KB` : `${maxBytes / MB} MB`;
  return bodyLimit({
    maxSize: maxBytes + overhead,
    onError: () => {
      throw new ApiError(413, "file_too_large", `The request is too large: this call takes at most ${stated}.`);
    },
  });
}

export const smallBody = limitBody(256 * 1024);

/** Reads a multipart form of limited size, and notes when it arrived. It goes after a route's guards. */
export function upload(maxBytes: number): MiddlewareHandler<ApiEnv> {
  const limit = limitBody(maxBytes, FORM_OVERHEAD);
  return async (c, next) => {
    const startedAt = Date.now();
    const declared = Number(c.req.header("Content-Length") ?? maxBytes);
    const weight = declared > maxBytes + FORM_OVERHEAD ? 0 : declared;
    await bytesInMemory.pass(weight, async () => {
      const admittedAt = Date.now();
      await limit(c, async () => {
        await c.req.formData().catch(() => {
          throw new ApiError(400, "invalid_request", "Send a whole multipart/form-data body, as curl -F does.");
        });
        c.set("arrivedAt", startedAt + Math.max(0, Date.now() - admittedAt - TRANSFER_GRACE_MS));
        await uploadsInWork.pass(1, next);
      });
    });
  };
}
