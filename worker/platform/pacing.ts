/**
 * An isolate has one thread and 128 MB for all its requests. Gates limit the work that is in memory at once, and long
 * work pauses so that reads are answered meanwhile.
 */

import type { Steps } from "../../core/base/steps.ts";

const POLL_MS = 25;
const HEARTBEAT_MS = 200;
/** A place is given up after this many polls without a heartbeat, which is a second and a half on an idle isolate. */
const MOST_SILENT_POLLS = 60;

/**
 * Limits how much work one isolate holds at once. Waiters poll, because the runtime cancels a request that only awaits
 * another request's promise.
 *
 * When a client leaves, its request may be cancelled at any `await`, and never gives its place back. But its timers end
 * with it, so each holder sends a heartbeat, and a silent place is given up. Silence is counted in the waiters' polls
 * and not by the clock: long synchronous work stops the polls along with the heartbeats, and so costs nobody a place.
 */
export class Gate {
  readonly #places = new Set<{ weight: number; heardAtPoll: number }>();
  readonly #capacity: number;
  #polls = 0;

  constructor(options: { capacity: number }) {
    this.#capacity = options.capacity;
  }

  /** `work` must not pass the same gate again, since it could wait for its own place. */
  async pass<Result>(weight: number, work: () => Promise<Result>): Promise<Result> {
    while (this.#load() + Math.min(weight, this.#capacity) > this.#capacity) await this.#poll();
    const place = { weight, heardAtPoll: this.#polls };
    this.#places.add(place);
    const heartbeat = setInterval(() => {
      place.heardAtPoll = this.#polls;
    }, HEARTBEAT_MS);
    try {
      return await work();
    } finally {
      clearInterval(heartbeat);
      this.#places.delete(place);
    }
  }

  /** Polls that overlap count as one, so that a crowd of waiters is as patient as a single one. */
  async #poll(): Promise<void> {
    const next = this.#polls + 1;
    await scheduler.wait(POLL_MS);
    this.#polls = Math.max(this.#polls, next);
  }

  #load(): number {
    let load = 0;
    for (const place of this.#places) {
      if (this.#polls - place.heardAtPoll < MOST_SILENT_POLLS) load += place.weight;
      else this.#places.delete(place);
    }
    return load;
  }
}

const STEPS_PER_TURN = 4;
/**
 * A pause lasts a millisecond. Their number is limited, so that constant reads can slow the scoring but not stop it.
 */
const MAX_PAUSES = 12;

/** A read loses its right of way after this time, so one that was cancelled does not slow the scoring for longer. */
const RIGHT_OF_WAY_MS = 2_000;

const reads = new Set<{ startedAt: number }>();

function forgetOldReads(): void {
  for (const read of reads) if (Date.now() - read.startedAt > RIGHT_OF_WAY_MS) reads.delete(read);
}

/** Answers a read. Long work takes more pauses until it is answered. */
export function withRightOfWay(answer: () => Promise<Response>): Promise<Response> {
  forgetOldReads();
  const read = { startedAt: Date.now() };
  reads.add(read);
  return answer().finally(() => reads.delete(read));
}

/**
 * Pauses while reads are under way. A read awaits several calls to storage, and with one short pause it would have to
 * wait for another turn of the long work after each.
 */
export async function giveWay(): Promise<void> {
  forgetOldReads();
  let pauses = 0;
  do await scheduler.wait(1);
  while (reads.size > 0 && ++pauses < MAX_PAUSES);
}

/** The count goes on from one piece of work to the next, so that many short pieces in a row give way too. */
let stepsTaken = 0;

/** Runs long work, and lets the isolate's other requests through every few steps. */
export async function drive<Result>(steps: Steps<Result>): Promise<Result> {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    if (++stepsTaken % STEPS_PER_TURN === 0) await giveWay();
  }
}

/** Runs the long work of a read. Under `drive` it would give way to itself, so it pauses briefly after every step. */
export async function driveRead<Result>(steps: Steps<Result>): Promise<Result> {
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return step.value;
    await scheduler.wait(1);
  }
}
