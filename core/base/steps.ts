/**
 * Work that pauses after each small piece, of about a millisecond. The Worker drives it and lets requests
 * through in between; the CLI runs straight through. Pieces are measured by count, because a Worker's
 * clock stands still while it computes.
 */
export type Steps<Result> = Generator<void, Result, void>;

export function runThrough<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Counts work, and says when a step's worth has been done since it last said so. */
export function pace(workPerStep: number): (work: number) => boolean {
  let done = 0;
  return (work) => {
    done += work;
    if (done < workPerStep) return false;
    done = 0;
    return true;
  };
}
