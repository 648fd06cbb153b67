import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { installed } from "../cli/serve/installation.ts";
import { Failure, note } from "../cli/terminal/terminal.ts";
import type { Job, Texts, Timed } from "./job.ts";
import type { Workload } from "./workload.ts";

// The ways to run Termboard and sacreBLEU, each in a new process.

function timeJob(program: string, script: string, job: Job): Timed {
  const options = { input: JSON.stringify(job), encoding: "utf8" } as const;
  return JSON.parse(execFileSync(program, [join(import.meta.dirname, script)], options));
}

export const termboardJob = (job: Job): Timed => timeJob(process.execPath, "score-job.ts", job);
export const sacrebleuJob = (python: string, job: Job): Timed => timeJob(python, "score-job.py", job);

/** Node cannot tell the CPU time of a child, so the shell does. The command must print a list in JSON. */
function timeCommand<Row>(command: string[], scoresOf: (row: Row) => Record<string, number>): Timed {
  const script = 'TIMEFORMAT="%U %S"; time "$@"';
  const { status, stdout, stderr } = spawnSync("bash", ["-c", script, "bash", ...command], { encoding: "utf8" });
  if (status !== 0) throw new Error(`${command[0]} failed.\n${stderr}`);
  const [user, system] = stderr
    .trim()
    .split(/\s/)
    .slice(-2)
    .map((time) => Number(time.replace(",", ".")));
  return { seconds: user + system, scores: JSON.parse(stdout).map(scoresOf) };
}

export function termboardCommand({ langs, testSet, outputs }: Workload): Timed {
  const options = ["--langs", langs, "--testset", testSet, "--metrics", "bleu,chrfpp,ter", "--json"];
  const command = [process.execPath, installed("bin/termboard.js"), "score", ...options, ...outputs];
  return timeCommand(command, ({ scores }: { scores: Record<string, number> }) => scores);
}

/** sacreBLEU reads plain text alone, so the files are written for it beforehand. */
export function sacrebleuCommand(python: string, { testSet, outputs }: Texts): Timed {
  const folder = mkdtempSync(join(tmpdir(), "termboard-bench-"));
  function write(name: string, lines: string[]): string {
    writeFileSync(join(folder, name), lines.map((line) => `${line.replaceAll("\n", " ")}\n`).join(""));
    return join(folder, name);
  }
  try {
    const { segments } = testSet;
    const referenceAt = (index: number): string[] => segments.map(({ references }) => references[index]);
    const references = segments[0].references.map((_, index) => write(`reference-${index}`, referenceAt(index)));
    const systems = outputs.map((lines, index) => write(`output-${index}`, lines));
    const options = ["-m", "bleu", "chrf", "ter", "--chrf-word-order", "2", "--width", "12", "--format", "json"];
    return timeCommand(
      [python, "-m", "sacrebleu", ...references, "-i", ...systems, ...options],
      (row: Record<string, string>) => ({
        bleu: Number(row.BLEU),
        chrfpp: Number(row["chrF2++"]),
        ter: Number(row.TER),
      }),
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const VERSION = "2.6.0";
const VARIABLE = "TERMBOARD_SACREBLEU_PYTHON";
const FOLDER = installed(".sacrebleu");
const OWN_PYTHON = join(FOLDER, "bin/python");

function hasSacrebleu(python: string): boolean {
  const { stdout } = spawnSync(python, ["-c", "import sacrebleu; print(sacrebleu.__version__)"], { encoding: "utf8" });
  return stdout?.trim() === VERSION;
}

function install(): string {
  note(`Fetching sacreBLEU ${VERSION} into ${FOLDER} …`);
  const args = ["create", "--yes", "--quiet", "--prefix", FOLDER, "--channel", "conda-forge", `sacrebleu=${VERSION}`];
  spawnSync("micromamba", args, { stdio: ["ignore", 2, 2] });
  if (hasSacrebleu(OWN_PYTHON)) return OWN_PYTHON;
  throw new Failure(
    `This benchmark needs sacreBLEU ${VERSION}, and micromamba is missing or could not fetch it. ` +
      `Run "pip install sacrebleu==${VERSION}", and put that Python on PATH or name it in ${VARIABLE}.`,
  );
}

/** A Python that has the right version of sacreBLEU, if one is here already. */
export function presentPython(): string | undefined {
  const named = process.env[VARIABLE];
  if (named) {
    if (hasSacrebleu(named)) return named;
    throw new Failure(`${VARIABLE} names ${named}, which is not a Python with sacreBLEU ${VERSION}.`);
  }
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "python3"));
  return [...onPath, OWN_PYTHON].filter(existsSync).find(hasSacrebleu);
}

export function findPython(): string {
  return presentPython() ?? install();
}
