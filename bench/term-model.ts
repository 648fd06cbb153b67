// Repeats the experiment of Nieminen (2024) on TICO-19. docs/term-model.md has the results. It needs PyTorch and takes
// about an hour, so it runs only when it is named, and it goes on from what it finds in its folder.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { installed, installedLanguages } from "../cli/serve/installation.ts";
import { inputFile } from "../cli/terminal/files.ts";
import { note } from "../cli/terminal/terminal.ts";
import { runThrough } from "../core/base/steps.ts";
import type { TestSet } from "../core/base/test-set.ts";
import { writeSource } from "../core/formats/source-export.ts";
import { createScorer } from "../core/scoring/scorer.ts";
import { interval, pValue } from "../core/statistics/significance.ts";
import { sentenceKey } from "../core/term-model/sentences.ts";
import { readTestSet } from "../library/index.ts";
import type { Figure } from "./figure.ts";
import { readTico19 } from "./workload.ts";

const LANGS = { source: "en", target: "fr" };
const BASE = "google-t5/t5-small";
const METRICS = ["term_accuracy", "chrfpp", "bleu"];

const inFolder = (name: string): string => installed(`.models/experiment/${name}`);

/** These are the options of `model translate` for each system. */
const SYSTEMS = {
  base: ["--model", BASE, "--langs", "en-fr", "--ignore-terms"],
  control: ["--model", inFolder("control"), "--ignore-terms"],
  "without terms": ["--model", inFolder("terms"), "--ignore-terms"],
  "with terms": ["--model", inFolder("terms")],
};

type System = keyof typeof SYSTEMS;

const GAINS: [system: System, over: System, metric: string, atLeast?: number][] = [
  ["with terms", "base", "term_accuracy", 8],
  ["with terms", "control", "term_accuracy", 0],
  ["with terms", "control", "chrfpp"],
  ["without terms", "base", "chrfpp", -1],
  ["without terms", "control", "chrfpp", -1],
];

function model(...args: string[]): void {
  execFileSync(process.execPath, [installed("bin/termboard.js"), "model", ...args], { stdio: ["ignore", 2, 2] });
}

/** The development set is tokenised, so the models get the memory's copy of each sentence, with its annotated terms. */
function taggedSource(development: TestSet, memory: string): string {
  const { segments: units } = readTestSet({ langs: LANGS, testset: inputFile(memory) }).testSet;
  const untokenised = new Map(units.map(({ source }) => [sentenceKey(source), source]));
  const segments = development.segments.map((segment) => ({
    ...segment,
    source: untokenised.get(sentenceKey(segment.source)) ?? segment.source,
  }));
  const handout = segments.map(({ terms }) => terms.map(({ source, targets }) => ({ source, targets })));
  const condition = { name: "terms", handout };
  return writeSource({ ...development, segments }, installedLanguages(LANGS).source, condition, "tagged").text;
}

/** The references have plain quotation marks, a space after an apostrophe, and a first capital only where the source has one. */
function asInReferences(line: string, source: string): string {
  const plain = line.replace(/['’]/g, "' ").replace(/[«»“”]/g, '"');
  return /^\p{Ll}/u.test(source) ? plain.replace(/^\p{Lu}(?!\p{Lu})/u, (first) => first.toLowerCase()) : plain;
}

function translateWith(system: System, { segments }: TestSet): string[] {
  const output = inFolder(`${system}.fr`);
  if (!existsSync(output))
    model("translate", inFolder("tagged.en"), ...SYSTEMS[system], "--beams", "1", "--output", output);
  const lines = readFileSync(output, "utf8").split("\n");
  return segments.map(({ source }, index) => asInReferences(lines[index], source));
}

function figuresOf(testSet: TestSet, outputs: Map<System, string[]>): Figure[] {
  const scorer = createScorer(
    testSet,
    installedLanguages(LANGS),
    { matching: "inflected", tokenizer: "13a" },
    { metrics: METRICS },
  );
  const systems = [...outputs.keys()];
  const results = runThrough(scorer.measure([...outputs.values()])).map((measurement) => ({
    scores: scorer.scores(measurement),
    resamples: runThrough(scorer.resamples(measurement)),
  }));
  const of = (system: System, metric: string): { score: number; resamples: Float32Array } => {
    const { scores, resamples } = results[systems.indexOf(system)];
    return { score: scores[metric], resamples: resamples[metric] };
  };
  const range = (resamples: Float32Array): string =>
    interval(resamples)
      .map((end) => end.toFixed(1))
      .join(" to ");
  const scores = systems.flatMap((system) =>
    METRICS.map((metric): Figure => {
      const { score, resamples } = of(system, metric);
      return { name: `${system}, ${metric} (${range(resamples)})`, value: score, unit: "%" };
    }),
  );
  const gains = GAINS.map(([system, over, metric, atLeast]): Figure => {
    const [ours, theirs] = [of(system, metric), of(over, metric)];
    const differences = ours.resamples.map((value, index) => value - theirs.resamples[index]);
    const name = `${system} less ${over}, ${metric} (${range(differences)}, p = ${pValue(ours, theirs).toFixed(3)})`;
    return { name, value: ours.score - theirs.score, unit: "%", atLeast };
  });
  return [...scores, ...gains];
}

export async function run(): Promise<Figure[]> {
  const [root, development] = [process.env.TERMBOARD_TEST_DATA, readTico19()?.testSet];
  if (!root || !development) {
    note("This benchmark is skipped, since TERMBOARD_TEST_DATA is not set.");
    return [];
  }
  const [memory, source] = ["all.en-fr.tmx", "dev.en-fr.en.sgm"].map((name) => join(root, "data/tico19", name));
  mkdirSync(inFolder("."), { recursive: true });
  writeFileSync(inFolder("tagged.en"), taggedSource(development, memory));
  const training = ["train", "--langs", "en-fr", "--base", BASE, "--tmx", memory, "--exclude", source];
  model(...training, "--output", inFolder("terms"));
  model(...training, "--output", inFolder("control"), "--untagged");
  const systems: System[] = ["base", "control", "without terms", "with terms"];
  return figuresOf(development, new Map(systems.map((system) => [system, translateWith(system, development)])));
}
