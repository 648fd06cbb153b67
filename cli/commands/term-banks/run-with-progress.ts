import { setImmediate } from "node:timers/promises";
import type { Steps } from "../../../core/base/steps.ts";
import { withProgressBar } from "../../terminal/progress-bar.ts";

const TOTAL = 100;
const STEPS_BETWEEN_PAUSES = 500;

/** Runs work that tells the share of it that is done, and pauses now and then, since the bar is drawn by a timer. */
export function runWithProgress<Result>(
  label: string,
  start: (onProgress: (share: number) => void) => Steps<Result>,
): Promise<Result> {
  return withProgressBar(label, TOTAL, async (bar) => {
    let done = 0;
    const steps = start((share) => {
      done = share;
    });
    for (let taken = 1; ; taken++) {
      const step = steps.next();
      if (step.done) {
        bar.update(TOTAL);
        return step.value;
      }
      if (taken % STEPS_BETWEEN_PAUSES > 0) continue;
      bar.update(Math.floor(done * TOTAL));
      await setImmediate();
    }
  });
}
