import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { installed } from "../cli/serve/installation.ts";
import { Failure, note } from "../cli/terminal/terminal.ts";
import { type CommandInput, writeLines } from "./command-inputs.ts";
import type { Job, Timed } from "./job.ts";

// The ways to run Termboard and sacreBLEU, each in a new process.

function timeJob(program: string, script: string, job: Job): Timed {
  const options = { input: JSON.stringify(job), encoding: "utf8" } as const;
  return JSON.parse(execFileSync(program, [join(import.meta.dirname, script)], options));
}

export const termboardJob = (job: Job): Timed => timeJob(process.execPath, "score-job.ts", job);
export const sacrebleuJob = (python: string, job: Job): Timed => timeJob(python, "score-job.py", job);

/** Node cannot tell the CPU time of a child, so the shell does. The command must print JSON. */
function timeCommand<Printed>(command: string[], scoresIn: (printed: Printed) => Timed["scores"]): Timed {
  const script = 'TIMEFORMAT="%R %U %S"; time "$@"';
  const { status, stdout, stderr } = spawnSync("bash", ["-c", script, "bash", ...command], {
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  if (status !== 0) throw new Error(`${command[0]} failed.\n${stderr}`);
  const [clock, user, system] = stderr
    .trim()
    .split(/\s/)
    .slice(-3)
    .map((time) => Number(time.replace(",", ".")));
  return { seconds: user + system, clock, scores: scoresIn(JSON.parse(stdout)) };
}

export function termboardCommand({ args, hasTer, tokenizer }: CommandInput): Timed {
  const options = ["--metrics", hasTer ? "bleu,chrfpp,ter" : "bleu,chrfpp", "--tokenize", tokenizer, "--json"];
  const command = [process.execPath, installed("bin/termboard.js"), "score", ...options, ...args];
  return timeCommand(command, (rows: { scores: Record<string, number> }[]) => rows.map(({ scores }) => scores));
}

const IDS: Record<string, string> = { BLEU: "bleu", "chrF2++": "chrfpp", TER: "ter" };

/** sacreBLEU prints a row for each output, or for each metric where there is one output. */
function scoresOfSacrebleu(printed: Record<string, string>[]): Timed["scores"] {
  const rows = "score" in printed[0] ? [Object.fromEntries(printed.map(({ name, score }) => [name, score]))] : printed;
  return rows.map((row) =>
    Object.fromEntries(Object.keys(IDS).flatMap((name) => (name in row ? [[IDS[name], Number(row[name])]] : []))),
  );
}

/** sacreBLEU reads plain text alone, so the files are written for it into the folder beforehand. */
export function sacrebleuCommand(python: string, { texts, hasTer, tokenizer }: CommandInput, folder: string): Timed {
  const { segments } = texts.testSet;
  const referenceAt = (index: number): string[] => segments.map(({ references }) => references[index]);
  const references = segments[0].references.map((_, index) =>
    writeLines(folder, `reference-${index}`, referenceAt(index)),
  );
  const systems = texts.outputs.map((lines, index) => writeLines(folder, `output-${index}`, lines));
  const metrics = ["-m", "bleu", "chrf", ...(hasTer ? ["ter"] : []), "--chrf-word-order", "2", "--tokenize", tokenizer];
  const options = [...metrics, "--width", "12", "--format", "json"];
  return timeCommand([python, "-m", "sacrebleu", ...references, "-i", ...systems, ...options], scoresOfSacrebleu);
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
