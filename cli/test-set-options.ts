import { type Command, Option } from "commander";
import type { Matching } from "../core/scoring/scorer.ts";
import { TOKENIZER_NAMES, type TokenizerName } from "../core/tokenizers/registry.ts";

export interface TestSetOptions {
  langs: string;
  testset?: string;
  source?: string;
  reference?: string[];
  terms?: string;
  docs?: string;
  encoding?: string;
  matching?: Matching;
  tokenize?: TokenizerName;
}

/** Keyed by type, since importing the list itself would load the stemmers for every --help. */
const MATCHINGS: Record<Matching, string> = {
  exact: "as listed",
  inflected: "also inflected or in a compound (the default)",
};

/** What describes a test set, for `score` and `testset create` alike. */
export function addTestSetOptions(command: Command): Command {
  const matchings = Object.entries(MATCHINGS).map(([name, meaning]) => `${name}: ${meaning}`);
  return command
    .requiredOption("--langs <pair>", "the source and target languages, such as en-fr")
    .addOption(new Option("--testset <file>", "a whole test set in one file").conflicts(["source", "reference"]))
    .option("--source <file>", "the source text")
    .option("--reference <file>", "a reference; repeat the option for several", (path, paths: string[] = []) => [
      ...paths,
      path,
    ])
    .option("--terms <file>", "a glossary, or a list of terms for each segment")
    .option("--docs <file>", "each segment's document, a line each")
    .option("--encoding <name>", "of tables not saved as UTF-8, such as windows-1252: the terms, or else the test set")
    .addOption(new Option("--matching <how>", matchings.join("; ")).choices(Object.keys(MATCHINGS)))
    .addOption(
      new Option("--tokenize <name>", "BLEU's tokenizer; by default the target language's").choices(TOKENIZER_NAMES),
    )
    .hook("preAction", () => {
      const { testset, reference } = command.opts<TestSetOptions>();
      if (!testset && !reference) command.error("error: give either --testset, or at least one --reference");
    });
}

/** The files that the options name, each opened in the caller's way. */
export interface TestSetFiles<Opened> {
  testset?: Opened;
  source?: Opened;
  references: Opened[];
  terms?: Opened;
  docs?: Opened;
}

export function openTestSet<Opened>(options: TestSetOptions, open: (path: string) => Opened): TestSetFiles<Opened> {
  const optional = (path?: string): Opened | undefined => (path === undefined ? undefined : open(path));
  return {
    testset: optional(options.testset),
    source: optional(options.source),
    references: (options.reference ?? []).map(open),
    terms: optional(options.terms),
    docs: optional(options.docs),
  };
}
