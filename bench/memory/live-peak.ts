// The readers never pause, so a second thread interrupts the first through the inspector, wherever it is.
import { once } from "node:events";
import { Session } from "node:inspector/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { isMainThread, parentPort, Worker } from "node:worker_threads";

const INTERRUPT_EVERY_MS = 10;
/** A collection is slow. The pause after one grows by this factor: reading comes first and changes fast, scoring is long. */
const SLOWING = 1.35;

let peak = Number.POSITIVE_INFINITY;
let pauseMs = 0;
let pausedUntil = 0;

/** `external` has the array buffers, the WASM memory and the strings that Node keeps outside the heap. */
function bytesInUse(): number {
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

export function liveBytes(): number {
  if (!globalThis.gc) throw new Error("Run Node with --expose-gc.");
  globalThis.gc();
  return bytesInUse();
}

/** For a moment that is too short to be left to chance. */
export function sample(): void {
  if (bytesInUse() > peak) peak = Math.max(peak, liveBytes());
}

/** Pauses are in CPU time, so that a busy machine takes the same samples. */
function cpuMs(): number {
  return process.threadCpuUsage().user / 1000;
}

function sampleIfDue(): void {
  if (cpuMs() < pausedUntil) return;
  sample();
  pauseMs *= SLOWING;
  pausedUntil = cpuMs() + pauseMs;
}

export async function startSampling(): Promise<void> {
  Reflect.set(globalThis, sampleIfDue.name, sampleIfDue);
  await once(new Worker(import.meta.filename), "message");
}

/** The most bytes that a sample found live during the work. */
export function peakDuring(work: () => void): number {
  peak = liveBytes();
  pauseMs = INTERRUPT_EVERY_MS;
  pausedUntil = 0;
  work();
  return peak;
}

if (!isMainThread) {
  const session = new Session();
  session.connectToMainThread();
  // An answer that is awaited from the inspector does not keep a thread alive.
  parentPort?.ref();
  parentPort?.postMessage("ready");
  for (;;) {
    await session.post("Runtime.evaluate", { expression: `${sampleIfDue.name}()` });
    await sleep(INTERRUPT_EVERY_MS);
  }
}
