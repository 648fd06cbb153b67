// How well terms are judged in each language, beside simplemma, and how well misses are located. See docs/languages.md.
import { execFileSync, spawnSync } from "node:child_process";
import { globSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { installedLanguages } from "../cli/serve/installation.ts";
import { note } from "../cli/terminal/terminal.ts";
import { Matcher } from "../core/terms/matcher.ts";
import { type InputFile, readOutput, readTestSet, type TestSetFiles } from "../library/index.ts";
import type { Figure } from "./figure.ts";
import {
  INFLECTION_LANGUAGES,
  type Inflection,
  readInflections,
  scoreInflections,
  tierIn,
} from "./inflection-cases.ts";
import { locatorCases, scoreLocator } from "./locator-cases.ts";

type HasTerm = (term: string, sentence: string) => boolean;

const PYTHON = process.env.TERMBOARD_SIMPLEMMA_PYTHON ?? "python3";

/** A sentence has a term if one of its lemmas is the term, or the term's own lemma. */
function bySimplemma(code: string, cases: Inflection[]): HasTerm | undefined {
  const texts = [...new Set(cases.flatMap(({ sentence, lemma, other }) => [sentence, lemma, other ?? lemma]))];
  const options = { input: JSON.stringify({ code, texts }), encoding: "utf8", maxBuffer: Infinity } as const;
  const lemmas: string[][] | null = JSON.parse(
    execFileSync(PYTHON, [join(import.meta.dirname, "simplemma-lemmas.py")], options),
  );
  if (!lemmas) return undefined;
  const lemmatised = new Map(texts.map((text, index) => [text, ` ${lemmas[index].join(" ")} `]));
  return (term, sentence) =>
    [` ${term.toLowerCase()} `, lemmatised.get(term)].some((each) => each && lemmatised.get(sentence)?.includes(each));
}

function inflectionFigures(data: string, code: string, hasSimplemma: boolean): Figure[] {
  const cases = readInflections(data, code);
  const matcher = new Matcher(installedLanguages({ source: code, target: code }).target, "inflected");
  const contenders: Record<string, HasTerm | undefined> = {
    Termboard: (term, sentence) => tierIn(matcher, term, sentence) !== undefined,
    simplemma: hasSimplemma ? bySimplemma(code, cases) : undefined,
  };
  return [...Map.groupBy(cases, ({ pos }) => pos)].flatMap(([pos, some]) =>
    Object.entries(contenders).flatMap(([contender, has]): Figure[] => {
      if (!has) return [];
      const { found, mistaken } = scoreInflections(some, has);
      return [
        { name: `${code} ${pos}, ${contender}, found`, value: found, unit: "%" },
        { name: `${code} ${pos}, ${contender}, false`, value: mistaken, unit: "%" },
      ];
    }),
  );
}

function locatorFigures(data: string): Figure[] {
  const file = (path: string): InputFile => ({ name: basename(path), bytes: readFileSync(join(data, path)) });
  const from = (target: string): TestSetFiles["langs"] => ({ source: "en", target });
  const sets: [name: string, files: TestSetFiles, outputs: string][] = [
    ...["de", "es"].map((target): (typeof sets)[number] => [
      `WMT25 ${target}`,
      { langs: from(target), testset: file(`wmt25/ranking/references/track1/full_data.en${target}.jsonl`) },
      `wmt25/ranking/submissions/track1/*/*.en${target}.noterm.jsonl`,
    ]),
    [
      "TICO-19 fr",
      { langs: from("fr"), source: file("tico19/dev.en-fr.en.sgm"), references: [file("tico19/dev.en-fr.fr.sgm")] },
      "tico19/fairseq.sgm",
    ],
    ...["de", "lt"].map((target): (typeof sets)[number] => [
      `Automotive ${target}`,
      { langs: from(target), testset: file("ats/ats.tsv"), terms: file(`ats/ats.en-${target}.tagged`) },
      `ats/en-${target}.hyp.baseline.${target}`,
    ]),
  ];
  return sets.flatMap(([name, files, outputs]): Figure[] => {
    const { testSet } = readTestSet(files);
    const lines = globSync(outputs, { cwd: data }).map((path) => readOutput(file(path), testSet).lines);
    const { named, blamed, cases } = scoreLocator(lines.map((output) => locatorCases(testSet, output)));
    return [
      { name: `${name}, cases`, value: cases },
      { name: `${name}, rendering named`, value: named, unit: "%" },
      { name: `${name}, omission blamed on a word`, value: blamed, unit: "%" },
    ];
  });
}

export async function run(): Promise<Figure[]> {
  const root = process.env.TERMBOARD_TEST_DATA;
  if (!root) {
    note("This benchmark is skipped, since TERMBOARD_TEST_DATA is not set.");
    return [];
  }
  const hasSimplemma = spawnSync(PYTHON, ["-c", "import simplemma"]).status === 0;
  if (!hasSimplemma)
    note("simplemma is left out. Install it for python3, or name a Python with it in TERMBOARD_SIMPLEMMA_PYTHON.");
  const data = join(root, "data");
  return [
    ...INFLECTION_LANGUAGES.flatMap((code) => inflectionFigures(data, code, hasSimplemma)),
    ...locatorFigures(data),
  ];
}
