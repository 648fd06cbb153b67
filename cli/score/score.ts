import { parse } from "node:path";
import { NO_LIMITS } from "../../core/formats/limits.ts";
import { type OutputRead, readOutput } from "../../core/formats/output.ts";
import { readTestSet } from "../../core/formats/test-set.ts";
import { parseLangs } from "../../core/languages.ts";
import { type Problem, Refusal, type Warning } from "../../core/refusal.ts";
import { createScorer, type Scorer } from "../../core/scoring/scorer.ts";
import { runThrough } from "../../core/steps.ts";
import { type Source, sourceOf, type TestSet } from "../../core/test-set.ts";
import { DICTIONARY_ASSET } from "../../core/tokenizers/japanese/dictionary.ts";
import { defaultTokenizer } from "../../core/tokenizers/registry.ts";
import { inputFile } from "../files.ts";
import { noteAbsent, noteWarnings, type Scored, scoreTable } from "../scores.ts";
import { installed } from "../serve/installation.ts";
import { print, printJson } from "../terminal.ts";
import { openTestSet, type TestSetOptions } from "../test-set-options.ts";
import { systemsTable } from "./systems-table.ts";

export interface ScoreOptions extends TestSetOptions {
  metrics?: string[];
  json?: boolean;
}

export interface Result extends Scored {
  system: string;
  warnings: Warning[];
}

/** Reads them all before it refuses, so that one run tells of every bad file. */
function readOutputs(paths: string[], source: Source): OutputRead[] {
  const problems: Problem[] = [];
  const outputs = paths.flatMap((path) => {
    try {
      return readOutput(inputFile(path), source, { limits: NO_LIMITS });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problems.push(...error.problems);
      return [];
    }
  });
  if (problems.length > 0) throw new Refusal(problems);
  return outputs;
}

/** File names without their extensions, or the whole paths where those would not tell the files apart. */
function systemNames(paths: string[]): string[] {
  const names = paths.map((path) => parse(path).name);
  return new Set(names).size === new Set(paths).size ? names : paths;
}

function scorerFor(testSet: TestSet, { matching, tokenize, metrics }: ScoreOptions): Scorer {
  const tokenizer = tokenize ?? defaultTokenizer(testSet.langs.target);
  const dictionary = tokenizer === "ja-mecab" ? inputFile(installed(`dist/client/${DICTIONARY_ASSET}`)) : undefined;
  return createScorer(testSet, { matching, tokenizer }, { metrics, japaneseDictionary: dictionary?.bytes });
}

export function score(paths: string[], options: ScoreOptions): void {
  const files = { langs: parseLangs(options.langs), ...openTestSet(options, inputFile) };
  const { testSet, warnings } = readTestSet(files, { limits: NO_LIMITS });
  const scorer = scorerFor(testSet, options);
  const outputs = readOutputs(paths, sourceOf(testSet));
  const names = systemNames(paths);
  const results = runThrough(scorer.measure(outputs.map(({ lines }) => lines))).map(
    (measurement, index): Result => ({
      system: names[index],
      scores: scorer.scores(measurement),
      signatures: scorer.signatures,
      warnings: [...outputs[index].warnings, ...scorer.warnings(measurement)],
    }),
  );

  if (options.json) printJson(results);
  else print(results.length === 1 ? scoreTable(results[0]) : systemsTable(results));
  noteAbsent(scorer.absent);
  noteWarnings(warnings);
  if (!options.json) for (const result of results) noteWarnings(result.warnings, result.system);
}
