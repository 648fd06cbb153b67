import { Gate } from "../pacing.ts";

export const MB = 1024 * 1024;

/**
 * An upload arrives when it starts, so that a slow line costs a team nothing. Past this time the clock runs
 * again, or a request could be opened before the deadline and filled at leisure.
 */
const TRANSFER_GRACE_MS = 60_000;

/** Call it once the body is read, for the time at which the upload counts as having arrived. */
export type Arrival = () => number;

/** Lets bodies be read as far as there is memory for them: an isolate has 128 MB for all its requests. */
export class Reception {
  readonly #bytes = new Gate({ capacity: 20 * MB, leaseMs: 20_000 });

  /** A body that declares more than `maxBytes` is refused unread, so it need not wait. */
  receive<Result>(request: Request, maxBytes: number, read: (arrival: Arrival) => Promise<Result>): Promise<Result> {
    const startedAt = Date.now();
    const declared = Number(request.headers.get("Content-Length") ?? maxBytes);
    return this.#bytes.pass(declared > maxBytes ? 0 : declared, () => {
      const admittedAt = Date.now();
      return read(() => startedAt + Math.max(0, Date.now() - admittedAt - TRANSFER_GRACE_MS));
    });
  }
}
