/** Declares `termboard model`. */
import { type Command, InvalidArgumentError, Option } from "commander";
import { examples, wholeNumberFrom } from "../../terminal/options.ts";
import { addTrainingCommand } from "../term-banks/command.ts";
import type { TrainOptions } from "./train.ts";
import type { TranslateOptions } from "./translate.ts";

const PYTHON_HELP = "It needs PyTorch and Transformers, in python3 or in the Python that TERMBOARD_PYTHON names.";
const TRAIN = "termboard model train --langs en-fr --tmx memory.tmx --output term-model";
const TRANSLATE = "termboard model translate en-fr.tagged.txt --model term-model --output terms.fr";

function parseRate(text: string): number {
  if (Number(text) > 0 && Number(text) < 1) return Number(text);
  throw new InvalidArgumentError("Give a number between 0 and 1, such as 1e-4.");
}

export function addModel(program: Command): void {
  const model = program
    .command("model")
    .description("train a translation model to follow terms, and translate with it")
    .addHelpText("after", examples(TRAIN, TRANSLATE));

  addTrainingCommand(model, "train")
    .summary("make a term model from parallel text and a pretrained model")
    .description(
      `Tag the terms of parallel text, and continue a pretrained model's training on it. If it stops, the same command resumes it. ${PYTHON_HELP}`,
    )
    .requiredOption("--output <folder>", "where to keep the work, and then the model")
    .option("--base <model>", "a Hugging Face name or a folder; by default the language pair's OPUS-MT model")
    .option("--prefix <text>", "what the model expects before each sentence, such as >>fra<<")
    .option("--exclude <file>", "a test set's source, whose sentences are then left out")
    .option("--epochs <number>", "how often each pair is seen, with other terms each time", wholeNumberFrom(1), 2)
    .option("--batch-size <pairs>", "how many pairs make a step", wholeNumberFrom(1), 16)
    .option("--learning-rate <rate>", "at its peak; by default 1e-4, and 1e-3 for T5", parseRate)
    .addOption(new Option("--untagged", "tag nothing, as a control").conflicts(["terms", "alignments"]))
    .addHelpText("after", examples(TRAIN, `${TRAIN} --base google-t5/t5-small --exclude test.en`))
    .action(async (options: TrainOptions) => (await import("./train.ts")).train(options));

  model
    .command("translate")
    .summary("translate a test set's tagged source")
    .description(`Translate a source into plain text, ready for submit. ${PYTHON_HELP}`)
    .argument("<source>", "what `termboard source --format tagged` writes, or plain text")
    .requiredOption("--model <model>", "a folder that `model train` wrote, or with --langs any other model")
    .requiredOption("--output <file>", "where to write the translation")
    .option("--langs <pair>", "the languages of a model that `model train` did not write, such as en-fr")
    .option("--prefix <text>", "what such a model expects before each sentence")
    .option("--ignore-terms", "translate as if no term were tagged")
    .option("--beams <number>", "the width of the search", wholeNumberFrom(1), 4)
    .addHelpText("after", examples(TRANSLATE))
    .action(async (source: string, options: TranslateOptions) =>
      (await import("./translate.ts")).translate(source, options),
    );
}
