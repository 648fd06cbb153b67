import type { Pieces } from "../../core/base/json-pieces.ts";
import { withBackoff } from "./backoff.ts";

/** R2 ends an error's message with its code. These mean an internal error, an outage, and too frequent writes. */
const PASSING = /\((10001|10043|10058)\)|connection (lost|reset)|disconnected|internal error/i;

const isPassing = (error: unknown): boolean => PASSING.test(String(error));

export type Content = string | Uint8Array | Pieces;

/** Wraps R2, and retries its passing errors. It never writes a key twice, which R2 allows only once a second. */
export class Bucket {
  readonly #r2: R2Bucket;

  constructor(r2: R2Bucket) {
    this.#r2 = r2;
  }

  /** `take` is part of what is retried, since a connection can be lost in the middle of a body. */
  read<Value>(key: string, take: (object: R2ObjectBody | null) => Promise<Value>, range?: R2Range): Promise<Value> {
    return withBackoff(isPassing, async () => take(await this.#r2.get(key, { range })));
  }

  /** Opens an object. An error in the middle of its body is not retried. */
  get(key: string): Promise<R2ObjectBody | null> {
    return this.read(key, async (object) => object);
  }

  list(options: R2ListOptions): Promise<R2Objects> {
    return withBackoff(isPassing, () => this.#r2.list(options));
  }

  delete(keys: string[]): Promise<void> {
    return withBackoff(isPassing, () => this.#r2.delete(keys));
  }

  /** The key must be new. A write that reported an error may have been made, so a retry looks first. */
  create(key: string, content: Content): Promise<void> {
    return withBackoff(isPassing, async (isRetry) => {
      if (!isRetry || !(await this.#r2.head(key))) await this.#put(key, content);
    });
  }

  /** Leaves a key that is there as it is. A stream can be read only once, so its sender must do the retrying. */
  async restore(key: string, content: ReadableStream | Blob): Promise<void> {
    if (content instanceof Blob) {
      await withBackoff(isPassing, () => this.#r2.put(key, content, { onlyIf: { etagDoesNotMatch: "*" } }));
    } else if (await withBackoff(isPassing, () => this.#r2.head(key))) await content.pipeTo(new WritableStream());
    else await this.#r2.put(key, content);
  }

  #put(key: string, content: Content): Promise<unknown> {
    if (typeof content === "string" || content instanceof Uint8Array) return this.#r2.put(key, content);
    const { readable, writable } = new FixedLengthStream(content.byteLength());
    return Promise.all([this.#r2.put(key, readable), writePieces(content, writable)]);
  }
}

/** Writes pieces to a stream, and closes it. Each piece is made only when the stream has taken the one before. */
export async function writePieces(pieces: Iterable<Uint8Array>, stream: WritableStream<Uint8Array>): Promise<void> {
  const writer = stream.getWriter();
  for (const piece of pieces) await writer.write(piece);
  await writer.close();
}
