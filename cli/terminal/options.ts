/** Options and help that several commands share. Every run loads this file, so it must import nothing heavy. */
import { type Command, InvalidArgumentError, Option } from "commander";
import { TOKENIZER_NAMES, type TokenizerName } from "../../core/language/tokenizers.ts";
import type { Matching } from "../../core/terms/form-index.ts";

/** Gives the examples that end a command's help. */
export function examples(...commands: string[]): string {
  return `\n${commands.length > 1 ? "Examples" : "Example"}:\n${commands.map((line) => `  ${line}`).join("\n")}`;
}

/** The help of each command that talks to a server says this. */
export const SERVER_HELP = "The server is TERMBOARD_URL (this machine's by default), and the token TERMBOARD_TOKEN.";

export const ORGANISER_HELP = `For an organiser. ${SERVER_HELP}`;

/** A slug goes into a URL's path, where anything but a plain word could lead to another call. */
export function parseSlug(text: string): string {
  const slug = text.trim();
  if (/^\w[\w.-]*$/.test(slug)) return slug;
  throw new InvalidArgumentError("Give a slug, as it stands in a page's address: letters, digits, hyphens and dots.");
}

export function wholeNumberFrom(least: number): (text: string) => number {
  return (text) => {
    if (/^\d{1,9}$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to 999999999.`);
  };
}

export interface MetricOptions {
  metrics?: string[];
  all?: boolean;
}

function parseIds(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...(text.toLowerCase().match(/[^\s,]+/g) ?? [text])];
}

/** Adds the options that choose the metrics. `only` is the help for `--metrics`. */
export function addMetricOptions(command: Command, only: string): Command {
  return command
    .option("--metrics <ids>", `${only}, such as bleu,term_accuracy`, parseIds)
    .addOption(new Option("--all", "print every metric, and not just the main six").conflicts("metrics"));
}

export interface TestSetOptions {
  langs: string;
  /** Where there are several files, they are the years of one test set. */
  testset?: string[];
  source?: string;
  reference?: string[];
  terms?: string;
  docs?: string;
  encoding?: string;
  matching?: Matching;
  tokenize?: TokenizerName;
}

/** The names are repeated here, since importing their list would load the stemmers for every --help. */
const MATCHINGS: Record<Matching, string> = {
  exact: "as listed",
  inflected: "also inflected or in a compound (the default)",
};

const collect = (path: string, earlier: string[] = []): string[] => [...earlier, path];

/** Adds the options that describe a test set. With `isPartial` none is required, as a new version keeps the rest. */
export function addTestSetOptions(command: Command, { isPartial = false } = {}): Command {
  const matchings = Object.entries(MATCHINGS).map(([name, meaning]) => `${name}: ${meaning}`);
  return command
    .addOption(
      new Option("--langs <pair>", "the source and target languages, such as en-fr or en-pt-BR").makeOptionMandatory(
        !isPartial,
      ),
    )
    .addOption(
      new Option(
        "--testset <file>",
        "a whole test set, or a source with its terms; repeat the option to join WMT25's years",
      )
        .argParser(collect)
        .conflicts(["source", "reference"]),
    )
    .option("--source <file>", "the source text")
    .option("--reference <file>", "a reference; repeat the option for several", collect)
    .option("--terms <file>", "a glossary, or a list of terms for each segment")
    .option("--docs <file>", "each segment's document, a line each")
    .option("--encoding <name>", "of tables not saved as UTF-8, such as windows-1252: the terms, or else the test set")
    .addOption(new Option("--matching <how>", matchings.join("; ")).choices(Object.keys(MATCHINGS)))
    .addOption(
      new Option("--tokenize <name>", "BLEU's tokenizer; by default the target language's").choices(TOKENIZER_NAMES),
    )
    .hook("preAction", () => {
      const { testset, source, reference } = command.opts<TestSetOptions>();
      if (!isPartial && !testset && !source && !reference)
        command.error("error: give either --testset, or at least one --reference, or --source and --terms");
    });
}
