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
