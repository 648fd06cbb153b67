/** `termboard model translate` translates a tagged source, with the tags that the model was trained on. */
import * as z from "zod";
import { count, quote } from "../../../core/base/wording.ts";
import { NO_LIMITS } from "../../../core/formats/files/limits.ts";
import { joinLines } from "../../../core/formats/files/lines.ts";
import { Reading } from "../../../core/formats/files/reading.ts";
import { formatLangs, parseLangs } from "../../../core/language/codes.ts";
import { joinTranslations, piecesToTranslate, readTaggedSource } from "../../../core/term-model/sentences.ts";
import { inputFile } from "../../terminal/files.ts";
import { Failure, note } from "../../terminal/terminal.ts";
import { requireOwnFiles, writeWhole } from "../term-banks/pending-file.ts";
import { describeModel, readTraining, type Training } from "./models.ts";
import { askPython } from "./python.ts";

export interface TranslateOptions {
  model: string;
  output: string;
  langs?: string;
  prefix?: string;
  ignoreTerms?: boolean;
  beams: number;
}

export async function translate(path: string, options: TranslateOptions): Promise<void> {
  const { model, output, beams, ignoreTerms } = options;
  requireOwnFiles([output], [path]);
  const training = readFinishedTraining(options);
  const langs = parseLangs(training?.langs ?? requireLangs(options));
  const segments = readTaggedSource(new Reading(inputFile(path), langs, NO_LIMITS), training?.tags);
  const tags = ignoreTerms ? null : (training?.tags ?? null);
  const terms = segments.flatMap(({ constraints }) => constraints).length;
  if (terms > 0 && !tags && !ignoreTerms) note(`warning: ${model} was not trained with tags, so it is given no terms.`);
  if (terms === 0 && tags) {
    note(`warning: ${path} has no tagged term. \`termboard source --format tagged\` tags a condition's hand-out.`);
  }

  await writeWhole([output], async ([file]) => {
    const { prefix } = training ?? (await describeModel(model, langs, options.prefix));
    const pieces = segments.map((segment) => piecesToTranslate(segment, langs.source, tags));
    const sentences = pieces.flat().map((piece) => prefix + piece);
    const answer = await askPython("translate", { model, beams }, sentences, "Nothing was translated.");
    const translations = z.array(z.string()).parse(answer);
    let taken = 0;
    const lines = segments.map((segment, index) =>
      joinTranslations(
        pieces[index].map(() => translations[taken++]),
        segment,
        langs.target,
        tags,
      ),
    );
    file.write(joinLines(lines));
  });
  note(`Translated ${count(segments.length, "segment")} with ${count(tags ? terms : 0, "term")} into ${output}.`);
}

function readFinishedTraining({ model, langs, prefix }: TranslateOptions): Training | undefined {
  const training = readTraining(model);
  if (!training) return undefined;
  if (!training.finished)
    throw new Failure(`The training in ${model} is not finished. Run its command again to resume it.`);
  if (langs && formatLangs(parseLangs(langs)) !== training.langs) {
    throw new Failure(`${model} was trained for ${training.langs}, and not for ${langs}.`);
  }
  const own = training.prefix.trim();
  if (prefix !== undefined && prefix.trim() !== own) {
    const trained = own ? `the prefix ${quote(own)}` : "no prefix";
    throw new Failure(`${model} was trained with ${trained}, and translates only so. Leave out --prefix.`);
  }
  return training;
}

function requireLangs({ model, langs }: TranslateOptions): string {
  if (langs) return langs;
  throw new Failure(`${model} is no folder that \`termboard model train\` wrote. For any other model, give --langs.`);
}
