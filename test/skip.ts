import { describe } from "vitest";

/** Stands for a suite that cannot run here. The notice is printed, since Vitest lists no reason by itself. */
export function skipSuite(name, reason) {
  process.stderr.write(`Skipped "${name}": ${reason}.\n`);
  describe.todo(name);
}
