import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { installed } from "../cli/serve/installation.ts";
import { Failure } from "../cli/terminal/failure.ts";
import { note } from "../cli/terminal/terminal.ts";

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
