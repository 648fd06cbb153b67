import { type Command, InvalidArgumentError, Option } from "commander";
import { examples } from "../../terminal/help.ts";
import type { AnnotateOptions } from "./annotate.ts";
import { addParallelTextOptions } from "./parallel-text-options.ts";
import type { PseudoTestSetOptions } from "./pseudo-test-set.ts";

function wholeNumberFrom(least: number): (text: string) => number {
  return (text) => {
    if (/^\d{1,9}$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to 999999999.`);
  };
}

function addSamplingCommand(terms: Command, name: string): Command {
  return addParallelTextOptions(terms.command(name))
    .option("--alignments <file>", "another aligner's links in Pharaoh format, a line for each pair")
    .option("--seed <number>", "decides which terms are chosen", wholeNumberFrom(0), 1);
}

export function addAnnotate(terms: Command): void {
  const files =
    "--langs en-fr --source train.en --reference train.fr --output-source tagged.en --output-target tagged.fr";
  addSamplingCommand(terms, "annotate")
    .summary("write training data with soft constraints")
    .description(
      "Write training data in which terms stand as <term_start> source <term_end> target <trans_end>. They come from a glossary, or else from aligned phrases. Text files are streamed, and may be gzipped.",
    )
    .requiredOption("--output-source <file>", "where to write the annotated source")
    .requiredOption("--output-target <file>", "where to write the translations that go with it")
    .addOption(new Option("--terms <file>", "a glossary, in place of aligned phrases").conflicts("alignments"))
    .option("--encoding <name>", "of a glossary not saved as UTF-8, such as windows-1252")
    .addOption(
      new Option("--learn-from <pairs>", "how many of the first pairs teach the aligner and the commonest forms")
        .argParser(wholeNumberFrom(1))
        .default(30_000)
        .conflicts("terms"),
    )
    .option("--tags <tags>", "three other tags, with spaces between them")
    .addOption(
      new Option("--vocab <file>", "a model's vocabulary, whose unused symbols become the tags").conflicts("tags"),
    )
    .option("--only-annotated", "drop the pairs that get no term")
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      examples(
        `termboard terms annotate ${files} --terms glossary.csv`,
        `termboard terms annotate ${files} --vocab vocab.yml`,
      ),
    )
    .action(async (options: AnnotateOptions) => (await import("./annotate.ts")).annotateCorpus(options));
}

export function addPseudoTestSet(terms: Command): void {
  addSamplingCommand(terms, "testset")
    .summary("make a test set with pseudo-terms from parallel text")
    .description("Make a test set in Termboard JSONL whose terms are aligned phrases, annotated and handed out.")
    .option("--output <file>", "where to write it; by default it is printed")
    .addHelpText("after", examples("termboard terms testset --langs en-fr --tmx memory.tmx --output pseudo.jsonl"))
    .action(async (options: PseudoTestSetOptions) => (await import("./pseudo-test-set.ts")).makeTestSet(options));
}
