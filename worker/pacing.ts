import type { Steps } from "../core/steps.ts";

const POLL_MS = 25;

/**
 * Limits how much work one isolate holds at once. Waiters poll, because the runtime cancels a request that
 * only awaits another request's promise. Places expire, because a cancelled request never gives its place back.
 */
export class Gate {
  readonly #places = new Set<{ weight: number; expiresAt: number }>();
  readonly #capacity: number;
  readonly #leaseMs: number;

  constructor(options: { capacity: number; leaseMs: number }) {
    this.#capacity = options.capacity;
    this.#leaseMs = options.leaseMs;
  }

  async pass<Result>(weight: number, work: () => Promise<Result>): Promise<Result> {
    while (this.#load() + Math.min(weight, this.#capacity) > this.#capacity) await scheduler.wait(POLL_MS);
    const place = { weight, expiresAt: Date.now() + this.#leaseMs };
    this.#places.add(place);
    try {
      return await work();
    } finally {
      this.#places.delete(place);
    }
  }

  get isEmpty(): boolean {
    return this.#load() === 0;
  }

  #load(): number {
    let load = 0;
    for (const place of this.#places) {
      if (place.expiresAt > Date.now()) load += place.weight;
      else this.#places.delete(place);
    }
    return load;
  }
}

const STEPS_PER_TURN = 4;
/** Of a millisecond each. There is a limit so that readers without end slow the scoring, and cannot stop it. */
const MAX_PAUSES = 12;

const readers = new Gate({ capacity: Number.POSITIVE_INFINITY, leaseMs: 2_000 });

/** Answers a read, which long work gives way to. */
export function withRightOfWay(read: () => Promise<Response>): Promise<Response> {
  return readers.pass(1, read);
}

/** A read wakes several times before it is answered. With one short pause, it would wait a whole turn each time. */
export async function giveWay(): Promise<void> {
  let pauses = 0;
  do await scheduler.wait(1);
  while (!readers.isEmpty && ++pauses < MAX_PAUSES);
}

/** Runs long work, and lets the isolate's other requests through every few steps. */
export async function drive<Result>(steps: Steps<Result>): Promise<Result> {
  for (let taken = 1; ; taken++) {
    const step = steps.next();
    if (step.done) return step.value;
    if (taken % STEPS_PER_TURN === 0) await giveWay();
  }
}

/** Runs the long work of a read. Under `drive` it would give way to itself, so it pauses briefly after every step. */
export async function driveRead<Result>(steps: Steps<Result>): Promise<Result> {
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return step.value;
    await scheduler.wait(1);
  }
}
