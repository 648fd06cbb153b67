import { LRUCache } from "lru-cache";
import { ApiError } from "./errors.ts";
import { Gate } from "./pacing.ts";

export const MB = 1024 * 1024;

/**
 * An upload arrives when it starts, so that a slow line costs a team nothing. Past this time the clock runs
 * again, or a request could be opened before the deadline and filled at leisure.
 */
const TRANSFER_GRACE_MS = 60_000;

/** Call it once the body is read, for the time at which the upload counts as having arrived. */
export type Arrival = () => number;

const ROOM_BYTES = 20 * MB;
/** A larger body counts as this much. So a large upload on a slow line leaves room for forms and single outputs. */
const LARGEST_SHARE_BYTES = 16 * MB;
const MOST_SILENT_SECONDS = 30;

/** A sender can vanish and leave its connection open. Its request lives on, and would keep its room for good. */
function failingWhenSilent(request: Request): Request {
  const { body } = request;
  if (!body) return request;
  let reader: ReadableStreamDefaultReader<Uint8Array> | undefined;
  async function pull(controller: ReadableStreamDefaultController<Uint8Array>, source: ReadableStream): Promise<void> {
    const giveUp = (): void => {
      const detail = `The upload stopped: nothing came for ${MOST_SILENT_SECONDS} seconds. Send it again.`;
      controller.error(new ApiError(400, "invalid_request", detail));
    };
    const timer = setTimeout(giveUp, MOST_SILENT_SECONDS * 1000);
    reader ??= source.getReader();
    const { done, value } = await reader.read().finally(() => clearTimeout(timer));
    if (done) controller.close();
    else controller.enqueue(value);
  }
  const watched = new ReadableStream<Uint8Array>(
    { pull: (controller) => pull(controller, body) },
    { highWaterMark: 0 },
  );
  return new Request(request, { body: watched });
}

interface Sending {
  sender: string;
  /** A body that declares more is refused unread, so it need not wait. */
  maxBytes: number;
  /** When the request reached the Worker, where that was before now. */
  startedAt?: number;
}

/**
 * Lets bodies be read as far as there is memory for them: an isolate has 128 MB for all its requests. Waiting behind
 * other senders stops the clock. Waiting behind one's own uploads does not, or stalling those would buy time.
 */
export class UploadGate {
  readonly #everyone = new Gate({ capacity: ROOM_BYTES });
  readonly #senders = new LRUCache<string, Gate>({
    max: 1000,
    memoMethod: () => new Gate({ capacity: ROOM_BYTES / 2 }),
  });

  /** `read` takes the body from the request that it is given. */
  receive<Result>(
    request: Request,
    { sender, maxBytes, startedAt = Date.now() }: Sending,
    read: (arrival: Arrival, admitted: Request) => Promise<Result>,
  ): Promise<Result> {
    const declared = Number(request.headers.get("Content-Length") ?? maxBytes);
    const bytes = declared > maxBytes ? 0 : Math.min(declared, LARGEST_SHARE_BYTES);
    return this.#senders.memo(sender).pass(bytes, () => {
      const queuedAt = Date.now();
      return this.#everyone.pass(bytes, () => {
        const freeMs = Date.now() - queuedAt + TRANSFER_GRACE_MS;
        return read(() => Math.max(startedAt, Date.now() - freeMs), failingWhenSilent(request));
      });
    });
  }
}
