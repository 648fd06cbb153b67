// Termboard beside sacreBLEU, on the same input. See docs/performance.md.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { note } from "../cli/terminal/terminal.ts";
import { commandInputs } from "./command-inputs.ts";
import { findPython, sacrebleuCommand, sacrebleuJob, termboardCommand, termboardJob } from "./contenders.ts";
import { type Figure, percentile } from "./figure.ts";
import { runJob, type Texts, type Timed } from "./job.ts";
import { chooseWorkload, readTico19, readWorkload } from "./workload.ts";

/** Termboard's runs are short enough for one disturbance to show. */
const RUNS = 5;
const TOLERANCE = 1e-9;

/** As if one run had done the work of all. */
function together(...runs: Timed[]): Timed {
  return {
    seconds: runs.reduce((sum, { seconds }) => sum + seconds, 0),
    scores: runs[0].scores.map((_, output) => Object.assign({}, ...runs.map(({ scores }) => scores[output]))),
  };
}

function countDifferences(theirs: Timed, ours: Timed): number {
  return theirs.scores.flatMap((scores, output) =>
    Object.keys(scores).filter((id) => !(Math.abs(scores[id] - ours.scores[output][id]) <= TOLERANCE)),
  ).length;
}

export async function run(): Promise<Figure[]> {
  const python = findPython();
  const texts = readWorkload(chooseWorkload());
  const figures: Figure[] = [];
  let [compared, different] = [0, 0];

  function compare(name: string, theirs: Timed, runOurs: () => Timed, atLeast?: number): void {
    const runs = Array.from({ length: RUNS }, runOurs);
    const times = runs.map(({ seconds }) => seconds);
    const seconds = percentile(times, 50);
    compared += theirs.scores.flatMap(Object.keys).length;
    different += countDifferences(theirs, runs[0]);
    figures.push(
      { name: `${name}: sacreBLEU`, value: 1000 * theirs.seconds, unit: "ms" },
      { name: `${name}: Termboard`, value: 1000 * seconds, unit: "ms" },
      { name: `${name}: ratio`, value: theirs.seconds / seconds, unit: "×", atLeast },
    );
    const clocks = runs.flatMap(({ clock }) => clock ?? []);
    if (theirs.clock)
      figures.push({ name: `${name}: by the clock`, value: theirs.clock / percentile(clocks, 50), unit: "×" });
    note(`Measured: ${name}`);
  }
  function compareMetric(name: string, input: Texts, id: string, atLeast?: number): Timed {
    const job = { ...input, metrics: [id] };
    const theirs = sacrebleuJob(python, job);
    compare(name, theirs, () => termboardJob(job), atLeast);
    return theirs;
  }

  const bleu = compareMetric("BLEU", texts, "bleu");
  compareMetric("chrF", texts, "chrf");
  const chrfpp = compareMetric("chrF++", texts, "chrfpp");
  const both = { ...texts, metrics: ["bleu", "chrfpp"] };
  compare("BLEU and chrF++", together(bleu, chrfpp), () => termboardJob(both), 20);
  compare("BLEU and chrF++, warm", together(bleu, chrfpp), () => runJob(both));
  const ter = compareMetric("TER", texts, "ter", 40);
  const tico19 = readTico19();
  if (tico19) compareMetric("TER on TICO-19", tico19, "ter", 40);
  const everything = (): Timed => termboardJob({ ...texts, bootstrap: true });
  compare("Every metric with its bootstrap", together(bleu, chrfpp, ter), everything, 8);

  const folder = mkdtempSync(join(tmpdir(), "termboard-bench-"));
  try {
    for (const input of commandInputs(folder)) {
      const name = `${input.name}, whole command ${input.hasTer ? "with" : "without"} TER`;
      compare(name, sacrebleuCommand(python, input, folder), () => termboardCommand(input), input.atLeast);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
  return [...figures, { name: `Scores that differ, of ${compared}`, value: different, atMost: 0 }];
}
