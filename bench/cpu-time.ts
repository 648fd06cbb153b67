import { globSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

const TICKS_PER_SECOND = 100;
/** A server that takes no CPU time for this long has nothing left to do, or waits for its sweep. */
const QUIET_MS = 300;

/** Gives a process's own ticks, and those of all that it has started, whether or not they have ended. */
function ticksOf(pid: string): { own: number; descendants: number } {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  const [user, system, endedUser, endedSystem] = fields.slice(11, 15).map(Number);
  const children = globSync(`/proc/${pid}/task/*/children`).flatMap(
    (path) => readFileSync(path, "utf8").match(/\d+/g) ?? [],
  );
  const living = children.map(ticksOf).reduce((sum, { own, descendants }) => sum + own + descendants, 0);
  return { own: user + system, descendants: endedUser + endedSystem + living };
}

/**
 * Gives the CPU seconds that this process's servers and commands take, from the start of the work until they fall
 * quiet. Asking a server whether it is done would add to them. This needs Linux.
 */
export async function cpuSecondsOf(work: () => unknown): Promise<number> {
  const ticks = (): number => ticksOf(String(process.pid)).descendants;
  const start = ticks();
  await work();
  for (let before = ticks(); ; ) {
    await sleep(QUIET_MS);
    const now = ticks();
    if (now === before) return (now - start) / TICKS_PER_SECOND;
    before = now;
  }
}
