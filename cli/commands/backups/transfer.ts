import { withProgressBar } from "../../terminal/progress-bar.ts";
import type { StoredFile } from "./contents.ts";

/** Enough to hide a distant server's latency. No more files than this are in memory. */
const AT_ONCE = 4;

/** Takes the files in their order. After a failure it starts no more, and throws once those under way have ended. */
export function transferFiles(
  label: string,
  files: StoredFile[],
  transfer: (file: StoredFile) => Promise<unknown>,
): Promise<void> {
  return withProgressBar(label, files.length, async (bar) => {
    const waiting = files.values();
    const failures: unknown[] = [];
    async function work(): Promise<void> {
      for (const file of waiting) {
        if (failures.length) return;
        await transfer(file).then(
          () => bar.increment(),
          (error: unknown) => failures.push(error),
        );
      }
    }
    await Promise.all(Array.from({ length: AT_ONCE }, work));
    if (failures.length) throw failures[0];
  });
}
