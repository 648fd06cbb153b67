import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { Gate } from "../pacing.ts";
import { type Arrival, MB, Reception } from "./arrival.ts";
import { readForm } from "./forms.ts";
import { ApiError } from "./problems.ts";
import type { ApiEnv } from "./router.ts";

/** Room for the other fields of a form, and its boundaries. */
export const FORM_OVERHEAD = 64 * 1024;

const reception = new Reception();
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
    const read = (arrival: Arrival): Promise<unknown> =>
      limit(c, async () => {
        c.req.bodyCache.formData = await readForm(c.req.raw).catch(() => {
          throw new ApiError(400, "invalid_request", "Send a whole multipart/form-data body, as curl -F does.");
        });
        c.set("arrivedAt", arrival());
        await uploadsInWork.pass(1, next);
      });
    const { pageArrival } = c.env;
    const { actor } = c.var;
    const from = { sender: actor.role === "team" ? actor.team.id : actor.role, maxBytes: maxBytes + FORM_OVERHEAD };
    await (pageArrival ? read(pageArrival) : reception.receive(c.req.raw, from, read));
  };
}
