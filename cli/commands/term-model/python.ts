/** Runs adapters/term_model.py, which does the part of `termboard model` that needs PyTorch. */
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { installed } from "../../serve/installation.ts";
import { causeOf, Failure } from "../../terminal/terminal.ts";

type Job = "describe" | "train" | "translate";
type Settings = Record<string, string | number | string[]>;

const PYTHON = process.env.TERMBOARD_PYTHON || "python3";
const LIBRARIES = ["torch", "transformers", "sentencepiece"];
const LIST_MISSING =
  "import sys, importlib.util as u; print(*[name for name in sys.argv[1:] if not u.find_spec(name)])";
const STOPS = ["SIGINT", "SIGTERM"] as const;

function requireLibraries(): void {
  const { error, stdout } = spawnSync(PYTHON, ["-c", LIST_MISSING, ...LIBRARIES], { encoding: "utf8" });
  if (error) throw new Failure(`Cannot run ${PYTHON}: ${causeOf(error)}. Name your Python in TERMBOARD_PYTHON.`);
  if (!stdout.trim()) return;
  throw new Failure(
    `${PYTHON} lacks libraries. Run \`${PYTHON} -m pip install ${stdout.trim()}\`, or name another Python in TERMBOARD_PYTHON.`,
  );
}

/** The program shows its own progress and errors. If it does not finish, `failure` is the last word. */
export async function runPython(job: Job, settings: Settings, failure: string): Promise<void> {
  requireLibraries();
  const args = Object.entries(settings).flatMap(([name, value]) =>
    Array.isArray(value) ? [`--${name}`, ...value] : `--${name}=${value}`,
  );
  const child = spawn(PYTHON, [installed("adapters/term_model.py"), job, ...args], { stdio: ["ignore", 2, 2] });
  // Training saves a checkpoint when it is told to stop, so this process waits for it.
  const forward = (signal: NodeJS.Signals): boolean => child.kill(signal);
  for (const signal of STOPS) process.on(signal, forward);
  const [code, killer] = await once(child, "exit");
  for (const signal of STOPS) process.off(signal, forward);
  if (killer === "SIGKILL") throw new Failure(`Python was killed, perhaps for lack of memory. ${failure}`);
  if (code !== 0) throw new Failure(failure);
}

/** Runs a job that reads JSON and writes JSON. Files carry both, since the libraries print to stdout as they please. */
export async function askPython(job: Job, settings: Settings, question: unknown, failure: string): Promise<unknown> {
  const folder = mkdtempSync(join(tmpdir(), "termboard-"));
  const [input, output] = [join(folder, "input.json"), join(folder, "output.json")];
  try {
    writeFileSync(input, JSON.stringify(question));
    await runPython(job, { ...settings, input, output }, failure);
    return JSON.parse(readFileSync(output, "utf8"));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
