/** Sets up the two Python environments in `.models`. COMET needs an older Transformers than users otherwise get. */
import { execFile, execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";

const ROOT = join(import.meta.dirname, "../..");
const LIBRARIES = {
  newest: ["torch", "transformers", "sentencepiece", "bert-score", "pymarian"],
  comet: ["unbabel-comet", "setuptools<82"],
};

export const programOf = (environment, name = "python") => join(ROOT, ".models", environment, "bin", name);
export const adapter = (name) => join(ROOT, "adapters", name);

/** Runs a job of fixtures.py, with JSON in and out. */
export async function fixture(environment, job, input) {
  const running = promisify(execFile)(programOf(environment), [join(import.meta.dirname, "fixtures.py"), job]);
  running.child.stdin.end(JSON.stringify(input));
  return JSON.parse((await running).stdout.trim().split("\n").at(-1));
}

export function setup() {
  const run = (program, ...args) => execFileSync(program, args, { stdio: "inherit" });
  // uv links both environments to one copy of PyTorch, which has several gigabytes.
  const uv = programOf("uv", "uv");
  if (!existsSync(uv)) {
    run("python3", "-m", "venv", join(ROOT, ".models/uv"));
    run(programOf("uv"), "-m", "pip", "install", "--quiet", "uv");
  }
  for (const [name, libraries] of Object.entries(LIBRARIES)) {
    run(uv, "venv", "--quiet", "--allow-existing", "--python", "python3", join(ROOT, ".models", name));
    run(uv, "pip", "install", "--quiet", "--python", programOf(name), ...libraries);
  }
}
