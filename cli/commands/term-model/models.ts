/** What Termboard knows of a translation model: of a pretrained one by asking it, and of its own from their folders. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import type { Langs } from "../../../core/base/test-set.ts";
import { Failure } from "../../terminal/terminal.ts";
import { writeWhole } from "../term-banks/pending-file.ts";
import { askPython } from "./python.ts";

const Description = z.object({
  type: z.string(),
  translates: z.boolean(),
  prefixes: z.record(z.string(), z.string()),
  symbols: z.array(z.string()),
});

export interface PretrainedModel {
  /** This is its vocabulary, in order. */
  symbols: string[];
  /** This goes before each sentence. */
  prefix: string;
  learningRate: number;
}

/** This is Marian's default, which the paper trains with. */
const LEARNING_RATE = 1e-4;
/** T5's authors fine-tune it at this rate, though with Adafactor. */
const T5_LEARNING_RATE = 1e-3;
/** These models need their languages set in the tokenizer and in the search, and would silently write another. */
const NEEDS_LANGUAGE_SETTINGS = ["m2m_100", "mbart", "nllb-moe", "seamless_m4t", "seamless_m4t_v2"];

export async function describeModel(name: string, { source, target }: Langs, given?: string): Promise<PretrainedModel> {
  const failure = `Cannot load the model ${name}. Name a translation model of Hugging Face, or the folder of one.`;
  const { type, translates, prefixes, symbols } = Description.parse(
    await askPython("describe", { model: name }, null, failure),
  );
  if (!translates || NEEDS_LANGUAGE_SETTINGS.includes(type)) {
    throw new Failure(`${name} is a model of the type ${type}. Give one of OPUS-MT, or a T5.`);
  }
  const isT5 = type.endsWith("t5");
  const codes = symbols.filter((symbol) => /^>>.+<<$/.test(symbol));
  const prefix = given ?? prefixes[`translation_${source}_to_${target}`];
  if (prefix === undefined && (isT5 || codes.length > 1)) {
    const choices = isT5 ? `"translate English to French:"` : codes.slice(0, 10).join(" or ");
    throw new Failure(`${name} must be told which language to write. Give --prefix, such as ${choices}.`);
  }
  return {
    symbols,
    prefix: prefix?.trim() ? `${prefix.trim()} ` : "",
    learningRate: isT5 ? T5_LEARNING_RATE : LEARNING_RATE,
  };
}

/** A model's folder has this from the moment that its training data is ready. */
const Training = z.object({
  base: z.string(),
  langs: z.string(),
  prefix: z.string(),
  /** A model that was trained without tags has none. */
  tags: z.tuple([z.string(), z.string(), z.string()]).readonly().nullable(),
  pairs: z.number(),
  learningRate: z.number(),
  /** These are the options of the training, with a hash in place of each file. It resumes only with the same ones. */
  options: z.record(z.string(), z.unknown()),
  finished: z.boolean(),
});

export type Training = z.infer<typeof Training>;

const TRAINING_FILE = "termboard.json";

export function readTraining(folder: string): Training | undefined {
  const path = join(folder, TRAINING_FILE);
  if (!existsSync(path)) return undefined;
  try {
    return Training.parse(JSON.parse(readFileSync(path, "utf8")));
  } catch {
    throw new Failure(
      `${path} is not as \`termboard model train\` wrote it. Restore it, or train into another folder.`,
    );
  }
}

export function saveTraining(folder: string, training: Training): Promise<void> {
  return writeWhole([join(folder, TRAINING_FILE)], async ([file]) => file.write(JSON.stringify(training, null, 2)));
}
