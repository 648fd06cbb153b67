import type { Command } from "commander";
import { addCallInTask } from "../../client/declare.ts";
import { parseSlug } from "../../terminal/slug.ts";
import type { SourceOptions } from "./source.ts";

export function addSource(program: Command): void {
  addCallInTask(program, "source", {
    does: "download the file to translate",
    who: "team",
    more: "It needs no token once the test set is released.",
    example: ["--task sample --testset en-fr", "--task wmt25 --testset en-de --condition proper --output source.jsonl"],
  })
    .requiredOption("--testset <slug>", "the test set", parseSlug)
    .option("--condition <name>", "whose terms to hand out; where there are several, none by default")
    .option("--format <name>", "such as text (no terms) or tagged (terms in tags); by default the test set's own")
    .option("--tags <tags>", "three tags for the tagged format, with spaces between them")
    .option("--output <file>", "where to write it; by default a new file, named after the test set")
    .action(async (options: SourceOptions) => (await import("./source.ts")).downloadSource(options));
}
