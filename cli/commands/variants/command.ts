import { type Command, InvalidArgumentError } from "commander";
import { addCallInTask, parseNumber } from "../../client/declare.ts";
import { parseSlug } from "../../terminal/options.ts";
import type { VariantOptions, VariantPick } from "./variants.ts";

function parsePick(text: string, earlier: VariantPick[] = []): VariantPick[] {
  const [, term, form] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (!form) throw new InvalidArgumentError("Give a term, = and a form, such as outbreak=éclosion.");
  return [...earlier, { term, form }];
}

export function addVariants(testSet: Command): void {
  const call = "en-fr --task med27";
  addCallInTask(testSet, "variants", {
    does: "learn accepted variants from what the systems wrote, or rule out false matches",
    who: "organiser",
    more: "Lists the wrong renderings by Q-value, unless you preview, accept or rule out some. `testset term` lists what a term matched.",
    example: [
      call,
      `${call} --preview outbreak=éclosion`,
      `${call} --accept outbreak=éclosion`,
      `${call} --rule-out mask=masqué`,
    ],
  })
    .argument("<slug>", "the test set", parseSlug)
    .option("--search <text>", "list only those with this in the term or the rendering")
    .option("--page <number>", "of the list")
    .option("--preview <term=form>", "show what accepting it would do to a board; repeatable", parsePick)
    .option("--preview-rule-out <term=words>", "show what ruling them out would do to a board; repeatable", parsePick)
    .option("--metric <id>", "of the preview")
    .option("--condition <name>", "of the preview; the first one by default")
    .option("--official", "preview only the primary systems and the baselines")
    .option("--final", "preview with the held-out segments before the close")
    .option("--accept <term=form>", "accept it in a new version, and re-score; repeatable", parsePick)
    .option("--rule-out <term=words>", "stop them matching, in a new version, and re-score; repeatable", parsePick)
    .option("--label <text>", "why a closed test set is re-scored; its boards show it")
    .option("--based-on <version>", "refuse if the test set has a newer version than this", parseNumber)
    .action(async (slug: string, options: VariantOptions) =>
      (await import("./variants.ts")).runVariants(slug, options),
    );
}
