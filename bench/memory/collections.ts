// Parsing a file never pauses, and workerd's inspector answers only in a pause. So V8 itself is made to report.

/** Every 16 MB of allocation bring a full collection, which frees its buffers at once and prints what is left. */
export const V8_FLAGS = [
  "--gc-global",
  "--min-semi-space-size=16",
  "--max-semi-space-size=16",
  "--no-concurrent-array-buffer-sweeping",
  "--trace-gc",
  "--trace-gc-verbose",
].join(" ");

const TRACE = /^\[\d+:(0x[\da-f]+)[\]:]/;
const FIGURE = /\] (All spaces|External memory reported|Backing store memory)\D+(\d+) KB/;

interface Isolate {
  /** The figures of the collection that is being printed, in bytes and under V8's names for them. */
  figures: Map<string, number>;
  /** What was live after each collection. */
  samples: { stage: string; bytes: number }[];
}

/** Reads a server's log. */
export class Collections {
  /** What the Worker is doing now. */
  stage = "";
  readonly #isolates = new Map<string, Isolate>();

  /** Says whether the line was V8's. */
  read(line: string): boolean {
    const [, address] = TRACE.exec(line) ?? [];
    const [, name, kilobytes] = FIGURE.exec(line) ?? [];
    if (address === undefined || name === undefined) return address !== undefined;
    const isolate: Isolate = this.#isolates.get(address) ?? { figures: new Map(), samples: [] };
    this.#isolates.set(address, isolate);
    isolate.figures.set(name, 1024 * Number(kilobytes));
    if (name === "Backing store memory") isolate.samples.push({ stage: this.stage, bytes: liveBytes(isolate) });
    return true;
  }

  /** The most bytes that were live in each stage. Miniflare's own isolates, for R2 and D1, collect far less often. */
  peaks(): Map<string, number> {
    const { samples } = this.#isolates.values().reduce((a, b) => (b.samples.length > a.samples.length ? b : a));
    const peaks = new Map<string, number>();
    for (const { stage, bytes } of samples) if (stage) peaks.set(stage, Math.max(peaks.get(stage) ?? 0, bytes));
    return peaks;
  }
}

/** Both counts of what lies outside the heap have the array buffers. One adds workerd's own objects, and one strings. */
function liveBytes({ figures }: Isolate): number {
  const [heap, external, backing] = [...figures.values()];
  return heap + Math.max(external, backing);
}
