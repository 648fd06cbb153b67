// The most memory that the Worker's work on the largest files holds at once. See docs/performance.md.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { note } from "../cli/terminal.ts";
import type { Figure } from "./figure.ts";
import { CASES, type Case, filesOf } from "./memory/cases.ts";

const TARGET_MB = 96;
/** The second has a collection free its buffers before it returns, or they would count as live. */
const FLAGS = ["--expose-gc", "--no-concurrent-array-buffer-sweeping"];

function measure(memoryCase: Case): Figure[] {
  note(`${memoryCase.name} …`);
  const cwd = mkdtempSync(join(tmpdir(), "termboard-bench-"));
  try {
    for (const [name, content] of Object.entries(filesOf(memoryCase))) writeFileSync(join(cwd, name), content);
    const child = [...FLAGS, join(import.meta.dirname, "memory/child.ts"), memoryCase.shape.target];
    const printed = execFileSync(process.execPath, child, { cwd, encoding: "utf8" });
    return Array.from(printed.matchAll(/(\w+) (\d+)/g), ([, stage, bytes]) => ({
      name: `${memoryCase.name}, ${stage}`,
      value: Number(bytes) / 2 ** 20,
      unit: "MB",
      atMost: TARGET_MB,
    }));
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

export async function run(): Promise<Figure[]> {
  return CASES.flatMap(measure);
}
