/** Declares `termboard terms`. Each command's work is imported when it runs, so that the CLI starts quickly. */
import { type Command, Option } from "commander";
import { BANK_FORMATS } from "../../../core/term-banks/bank.ts";
import { addCallInTask } from "../../client/declare.ts";
import { examples, parseSlug, SERVER_HELP, wholeNumberFrom } from "../../terminal/options.ts";
import type { AnnotateOptions } from "./annotate.ts";
import type { ApplyOptions, ExportOptions } from "./bank.ts";
import type { ExtractCommandOptions } from "./extract.ts";
import type { ParallelTextOptions } from "./parallel-text.ts";
import type { PseudoTestSetOptions } from "./pseudo-test-set.ts";

export function addTerms(program: Command): void {
  const terms = program
    .command("terms")
    .description("find terms in parallel text, and prepare data with them")
    .addHelpText("after", examples("termboard terms extract --langs en-fr --tmx memory.tmx"));
  addExtract(terms);
  addBankCommands(terms);
  addAnnotate(terms);
  addPseudoTestSet(terms);
}

function addParallelTextOptions(command: Command): Command {
  return command
    .requiredOption("--langs <pair>", "the source and target languages, such as en-fr")
    .option("--source <file>", "the source text, a sentence a line")
    .option("--reference <file>", "its translation, line by line")
    .addOption(new Option("--tmx <file>", "a translation memory, in their place").conflicts(["source", "reference"]))
    .hook("preAction", () => {
      const { source, reference, tmx } = command.opts<ParallelTextOptions>();
      if (!tmx && !(source && reference)) command.error("error: give either --tmx, or both --source and --reference");
    });
}

function addExtract(terms: Command): void {
  const command = terms
    .command("extract")
    .summary("list the term candidates of parallel text")
    .description(
      `Align parallel text, and list the pairs of phrases that could be terms, highest Q-value first. Only --task needs a server. ${SERVER_HELP}`,
    );
  addParallelTextOptions(command)
    .option("--alignments <file>", "another aligner's links in Pharaoh format, which count white-space tokens from 0")
    .option("--min-frequency <number>", "leave out pairs that were aligned less often", wholeNumberFrom(1), 2)
    .option("--max-words <number>", "of a phrase, not counting function words (default: 5)", wholeNumberFrom(1))
    .option("--limit <number>", "keep only so many of the best", wholeNumberFrom(1))
    .option("--task <slug>", "for an organiser: upload the candidates to this task, for review", parseSlug)
    .option("--bank <slug>", "the term bank that gets them; by default the language pair", parseSlug)
    .hook("preAction", () => {
      const { task, bank } = command.opts<ExtractCommandOptions>();
      if (bank && !task) command.error("error: --bank needs --task");
    })
    .option("--json", "print JSON, with every candidate")
    .addHelpText(
      "after",
      examples(
        "termboard terms extract --langs en-fr --tmx memory.tmx --limit 200",
        "termboard terms extract --langs en-de --source train.en --reference train.de --json",
        "termboard terms extract --langs en-fr --tmx memory.tmx --task med27",
      ),
    )
    .action(async (options: ExtractCommandOptions) => (await import("./extract.ts")).extract(options));
}

function addBankCommands(terms: Command): void {
  addCallInTask(terms, "export", {
    does: "download a term bank as CSV or TBX",
    who: "organiser",
    example: "en-fr --task med27 --format tbx",
  })
    .argument("<bank>", "the term bank", parseSlug)
    .addOption(new Option("--format <name>", "the file's format").choices(BANK_FORMATS).default("csv"))
    .option("--output <file>", "where to write it; by default a new file named after the bank")
    .action(async (bank: string, options: ExportOptions) => (await import("./bank.ts")).exportBank(bank, options));

  addCallInTask(terms, "apply", {
    does: "annotate a test set with a term bank",
    who: "organiser",
    more: "It makes a new version, and prints its report. The test set's own annotations and hand-outs stay.",
    example: "en-fr --task med27 --testset en-fr --dry-run",
  })
    .argument("<bank>", "the term bank", parseSlug)
    .requiredOption("--testset <slug>", "the test set", parseSlug)
    .option("--dry-run", "print the report, and store nothing")
    .action(async (bank: string, options: ApplyOptions) => (await import("./bank.ts")).applyBank(bank, options));
}

function addSamplingCommand(terms: Command, name: string): Command {
  return addParallelTextOptions(terms.command(name))
    .option("--alignments <file>", "another aligner's links in Pharaoh format, a line for each pair")
    .option("--seed <number>", "decides every random choice", wholeNumberFrom(0), 1);
}

/** Adds the options that say where training data and its terms come from. */
export function addTrainingCommand(parent: Command, name: string): Command {
  return addSamplingCommand(parent, name)
    .addOption(new Option("--terms <file>", "a glossary, in place of aligned phrases").conflicts("alignments"))
    .option("--encoding <name>", "of a glossary not saved as UTF-8, such as windows-1252")
    .addOption(
      new Option("--learn-from <pairs>", "how many of the first pairs teach the aligner and the lemmas")
        .argParser(wholeNumberFrom(1))
        .default(30_000)
        .conflicts("terms"),
    );
}

function addAnnotate(terms: Command): void {
  const files =
    "--langs en-fr --source train.en --reference train.fr --output-source tagged.en --output-target tagged.fr";
  addTrainingCommand(terms, "annotate")
    .summary("write training data with soft constraints")
    .description(
      "Write training data in which terms stand as <term_start> source <term_end> target <trans_end>. They come from a glossary, or else from aligned phrases. Text files are streamed, and may be gzipped.",
    )
    .requiredOption("--output-source <file>", "where to write the annotated source")
    .requiredOption("--output-target <file>", "where to write the translations that go with it")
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

function addPseudoTestSet(terms: Command): void {
  addSamplingCommand(terms, "testset")
    .summary("make a test set with pseudo-terms from parallel text")
    .description("Make a test set in Termboard JSONL whose terms are aligned phrases, annotated and handed out.")
    .option("--output <file>", "where to write it; by default it is printed")
    .addHelpText("after", examples("termboard terms testset --langs en-fr --tmx memory.tmx --output pseudo.jsonl"))
    .action(async (options: PseudoTestSetOptions) => (await import("./pseudo-test-set.ts")).makeTestSet(options));
}
