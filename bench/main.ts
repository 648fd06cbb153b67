// Behind `npm run bench`. To add a benchmark, write a file that exports one, and list it below.
import { availableParallelism, cpus, loadavg, totalmem } from "node:os";
import { table } from "../cli/terminal/table.ts";
import { note, print } from "../cli/terminal/terminal.ts";
import type { Benchmark, Figure } from "./figure.ts";

const BENCHMARKS: Record<string, () => Promise<{ run: Benchmark }>> = {
  sacrebleu: () => import("./sacrebleu.ts"),
  scaling: () => import("./scaling.ts"),
  languages: () => import("./languages.ts"),
  glossary: () => import("./glossary.ts"),
  load: () => import("./load.ts"),
  terms: () => import("./terms.ts"),
  upload: () => import("./upload.ts"),
  "d1-calls": () => import("./d1-calls.ts"),
  boards: () => import("./boards.ts"),
  rebuild: () => import("./rebuild.ts"),
  views: () => import("./views.ts"),
  backup: () => import("./backup.ts"),
  help: () => import("./help.ts"),
  memory: () => import("./memory.ts"),
};

/** These need PyTorch and an hour, so they run only when they are named. */
const ON_REQUEST: typeof BENCHMARKS = { "term-model": () => import("./term-model.ts") };

function misses({ value, atMost, atLeast }: Figure): boolean {
  return (atMost !== undefined && !(value <= atMost)) || (atLeast !== undefined && !(value >= atLeast));
}

function rowOf(figure: Figure): string[] {
  const { name, value, unit, atMost, atLeast } = figure;
  const target = atMost !== undefined ? `at most ${atMost}` : atLeast !== undefined ? `at least ${atLeast}` : "";
  return [name, unit ? value.toFixed(1) : String(value), unit ?? "", target, misses(figure) ? "MISSED" : ""];
}

function describeMachine(): string {
  const memory = `${Math.round(totalmem() / 2 ** 30)} GB`;
  return `${availableParallelism()} cores of ${cpus()[0].model}, ${memory}, ${process.platform}, Node ${process.versions.node}`;
}

/** Gives the exit code: 1 where a target was missed, and 2 for wrong usage. */
async function main(asked: string[]): Promise<number> {
  const all = { ...BENCHMARKS, ...ON_REQUEST };
  const known = Object.keys(all);
  const unknown = asked.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    note(`error: There is no benchmark "${unknown}". Choose from ${known.join(", ")}.`);
    return 2;
  }
  print(describeMachine());
  let missed = false;
  for (const name of asked.length ? asked : Object.keys(BENCHMARKS)) {
    const [before] = loadavg();
    const figures = await (await all[name]()).run();
    print(`\n${name} (load average ${before.toFixed(1)} before, ${loadavg()[0].toFixed(1)} after)`);
    print(table(figures.map(rowOf), ["left", "right"]));
    missed ||= figures.some(misses);
  }
  return missed ? 1 : 0;
}

process.exitCode = await main(process.argv.slice(2));
