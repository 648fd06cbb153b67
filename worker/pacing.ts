import type { Steps } from "../core/steps.ts";

const STEPS_PER_TURN = 10;
const POLL_MS = 25;

/** Runs long work, and lets the isolate's other requests through every few steps. */
export async function drive<Result>(steps: Steps<Result>): Promise<Result> {
  for (let taken = 1; ; taken++) {
    const step = steps.next();
    if (step.done) return step.value;
    if (taken % STEPS_PER_TURN === 0) await scheduler.wait(1);
  }
}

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

  #load(): number {
    let load = 0;
    for (const place of this.#places) {
      if (place.expiresAt > Date.now()) load += place.weight;
      else this.#places.delete(place);
    }
    return load;
  }
}
