import { Socket } from "node:net";

type Done = (error?: Error | null) => void;

/**
 * A socket that goes on reading after a write has failed. workerd hangs up as soon as it has refused an upload, and an
 * ordinary socket would then be destroyed by its next write, with the refusal still unread. A connection that is
 * really lost still fails, on the reading side.
 */
export class ReplySocket extends Socket {
  override _write(chunk: unknown, encoding: BufferEncoding, done: Done): void {
    super._write(chunk, encoding, () => done());
  }

  override _writev(chunks: { chunk: unknown; encoding: BufferEncoding }[], done: Done): void {
    super._writev?.(chunks, () => done());
  }
}
