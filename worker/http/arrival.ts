import { LRUCache } from "lru-cache";
import { Gate } from "../pacing.ts";

export const MB = 1024 * 1024;

/**
 * An upload arrives when it starts, so that a slow line costs a team nothing. Past this time the clock runs
 * again, or a request could be opened before the deadline and filled at leisure.
 */
const TRANSFER_GRACE_MS = 60_000;

/** Call it once the body is read, for the time at which the upload counts as having arrived. */
export type Arrival = () => number;

const ROOM_BYTES = 20 * MB;
const LEASE_MS = 20_000;

/**
 * Lets bodies be read as far as there is memory for them: an isolate has 128 MB for all its requests. Waiting behind
 * other senders stops the clock. Waiting behind one's own uploads does not, or stalling those would buy time.
 */
export class Reception {
  readonly #everyone = new Gate({ capacity: ROOM_BYTES, leaseMs: LEASE_MS });
  readonly #senders = new LRUCache<string, Gate>({
    max: 1000,
    memoMethod: () => new Gate({ capacity: ROOM_BYTES / 2, leaseMs: LEASE_MS }),
  });

  /** A body that declares more than `maxBytes` is refused unread, so it need not wait. */
  receive<Result>(
    request: Request,
    { sender, maxBytes }: { sender: string; maxBytes: number },
    read: (arrival: Arrival) => Promise<Result>,
  ): Promise<Result> {
    const startedAt = Date.now();
    const declared = Number(request.headers.get("Content-Length") ?? maxBytes);
    const bytes = declared > maxBytes ? 0 : declared;
    return this.#senders.memo(sender).pass(bytes, () => {
      const queuedAt = Date.now();
      return this.#everyone.pass(bytes, () => {
        const freeMs = Date.now() - queuedAt + TRANSFER_GRACE_MS;
        return read(() => Math.max(startedAt, Date.now() - freeMs));
      });
    });
  }
}
