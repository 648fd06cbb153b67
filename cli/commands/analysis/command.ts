import type { Command } from "commander";
import { addCallInTask } from "../../client/declare.ts";
import { parseSlug } from "../../terminal/options.ts";
import type { TermOptions } from "./term.ts";

export function addTerm(testSet: Command): void {
  const call = "en-fr outbreak --task med27";
  addCallInTask(testSet, "term", {
    does: "show a term's accepted forms, or try a sentence against it",
    who: "organiser",
    more: "It lists the inflected forms and compounds that the outputs matched. After a release it needs no token.",
    example: [call, `${call} --try "Deux épidémies ont éclaté."`],
  })
    .argument("<slug>", "the test set", parseSlug)
    .argument("<term>", "the source term, or its id")
    .option("--condition <name>", "whose outputs to count; the first one by default")
    .option("--try <sentence>", "say whether this translation matches, how and where; up to 500 characters")
    .action(async (slug: string, term: string, options: TermOptions) =>
      (await import("./term.ts")).showTerm(slug, term, options),
    );
}
