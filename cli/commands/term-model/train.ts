/** `termboard model train` goes from parallel text and a pretrained model to a term model, and resumes if it is run again. */
import { createHash } from "node:crypto";
import { createReadStream, mkdirSync, readdirSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Langs } from "../../../core/base/test-set.ts";
import { formatLangs, parseLangs } from "../../../core/language/codes.ts";
import { type Lock, takeLock } from "../../serve/lock.ts";
import { causeOf, Failure, print } from "../../terminal/terminal.ts";
import { requireNoPipe } from "../term-banks/constrained-pairs.ts";
import { describeModel, readTraining, saveTraining, type Training } from "./models.ts";
import { runPython } from "./python.ts";
import { type DataOptions, writeEpochs } from "./training-data.ts";

export interface TrainOptions extends DataOptions {
  output: string;
  base?: string;
  prefix?: string;
  epochs: number;
  batchSize: number;
  learningRate?: number;
}

const FILE_OPTIONS = ["source", "reference", "tmx", "alignments", "terms", "exclude"] as const;
/** This folder, inside the model's, holds the training data and the checkpoint until the model is saved. */
const WORK = "termboard-training";

export async function train(options: TrainOptions): Promise<void> {
  const { output, batchSize, seed } = options;
  const langs = parseLangs(options.langs);
  requireNoPipe(
    FILE_OPTIONS.map((name) => options[name]),
    "training",
  );
  const recorded = await recordOf(options);
  const work = resolve(output, WORK);
  const epochs = Array.from({ length: options.epochs }, (_, index) => join(work, `epoch-${index + 1}.jsonl`));
  const lock = lockWorkFolder(output);
  const training = readTraining(output) ?? (await begin(options, langs, epochs, recorded));
  requireSameOptions(output, training.options, recorded);
  if (!training.finished) {
    const { base: model, pairs, learningRate } = training;
    const checkpoint = join(work, "checkpoint.pt");
    const settings = {
      model,
      epochs,
      pairs,
      "learning-rate": learningRate,
      "batch-size": batchSize,
      seed,
      checkpoint,
      output,
    };
    await runPython("train", settings, "The training stopped. The same command resumes it from its last checkpoint.");
    await saveTraining(output, { ...training, finished: true });
  }
  lock.release();
  rmSync(work, { recursive: true, force: true });
  print(`The model is in ${output}. Use it with \`termboard model translate\`.`);
}

/** A file counts by its content, so that a training can move to another machine, and never goes on with other data. */
async function recordOf({ output: _, ...options }: TrainOptions): Promise<Training["options"]> {
  const recorded: Training["options"] = { ...options };
  for (const name of FILE_OPTIONS) {
    const path = options[name];
    if (path === undefined) continue;
    const hash = createHash("sha256");
    await pipeline(createReadStream(path), hash).catch((error) => {
      throw new Failure(`Cannot read ${path}: ${causeOf(error)}.`);
    });
    recorded[name] = hash.digest("hex");
  }
  return recorded;
}

function requireSameOptions(folder: string, earlier: Training["options"], now: Training["options"]): void {
  const changed = Object.keys({ ...earlier, ...now }).find((name) => earlier[name] !== now[name]);
  if (changed === undefined) return;
  const option = `--${changed.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
  throw new Failure(
    `${folder} holds a training whose ${option} was different. Give the same as then, or another --output.`,
  );
}

async function begin(
  options: TrainOptions,
  langs: Langs,
  epochs: string[],
  recorded: Training["options"],
): Promise<Training> {
  const { output, base = `Helsinki-NLP/opus-mt-${langs.source}-${langs.target}` } = options;
  const model = await describeModel(base, langs, options.prefix);
  const training = {
    base,
    langs: formatLangs(langs),
    prefix: model.prefix,
    ...(await writeEpochs(epochs, langs, model, options)),
    learningRate: options.learningRate ?? model.learningRate,
    options: recorded,
    finished: false,
  };
  await saveTraining(output, training);
  return training;
}

/** Saving a model replaces files, so a new training needs a folder that holds nothing of the user's. */
function lockWorkFolder(output: string): Lock {
  const isBegun = readTraining(output) !== undefined;
  try {
    mkdirSync(output, { recursive: true });
    const foreign = isBegun ? undefined : readdirSync(output).find((name) => name !== WORK);
    if (foreign) throw new Error(`it holds ${foreign} already. Give a new or empty folder`);
    mkdirSync(join(output, WORK), { recursive: true });
    const lock = takeLock(join(output, WORK, "lock"), 0);
    if (!lock) throw new Error("another training is running there");
    return lock;
  } catch (error) {
    throw new Failure(`Cannot train into ${output}: ${causeOf(error)}.`);
  }
}
