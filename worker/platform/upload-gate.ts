import { LRUCache } from "lru-cache";
import { ApiError } from "./errors.ts";
import { Gate } from "./pacing.ts";

export const MB = 1024 * 1024;

/**
 * An upload counts as having arrived when it starts, so that a slow line cannot make it late. Time beyond this grace
 * does count, or else a request could be opened before the deadline and filled long after it.
 */
const TRANSFER_GRACE_MS = 60_000;

/** Gives the time at which an upload counts as having arrived. Call it once the body is read. */
export type Arrival = () => number;

const CAPACITY_BYTES = 20 * MB;
/** A larger body counts as this much. So a large upload on a slow line leaves room for forms and single outputs. */
const LARGEST_SHARE_BYTES = 16 * MB;
const MOST_SILENT_SECONDS = 30;

/**
 * Makes a body fail when nothing comes. A sender can vanish with its connection open, and would hold the gate for good.
 */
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

interface UploadOptions {
  sender: string;
  /** A body that declares more is refused unread, so it need not wait. */
  maxBytes: number;
  /** This is when the request reached the Worker, if that was earlier than now. */
  startedAt?: number;
}

/**
 * Lets bodies be read only as far as there is memory for them. Time spent waiting behind other senders never makes an
 * upload late. Time behind the sender's own uploads can, or else a team could gain time by stalling those.
 */
export class UploadGate {
  readonly #everyone = new Gate({ capacity: CAPACITY_BYTES });
  /** These gates are state and not a cache: to drop one for lack of memory would lift its sender's limit. */
  readonly #senders = new LRUCache<string, Gate>({
    max: 1000,
    memoMethod: () => new Gate({ capacity: CAPACITY_BYTES / 2 }),
  });

  /** `read` takes the body from the request that it is given. */
  receive<Result>(
    request: Request,
    { sender, maxBytes, startedAt = Date.now() }: UploadOptions,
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
