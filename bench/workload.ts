import { globSync } from "node:fs";
import { join } from "node:path";
import { listWmt25 } from "../cli/commands/import/wmt25-folder.ts";
import { installed } from "../cli/serve/installation.ts";
import { inputFile } from "../cli/terminal/files.ts";
import { note } from "../cli/terminal/terminal.ts";
import { readOutput } from "../core/formats/output.ts";
import type { TestSetFiles } from "../core/formats/test-set.ts";
import { parseLangs } from "../core/language/codes.ts";
import { readTestSet } from "../library/index.ts";
import type { Texts } from "./job.ts";

/** A test set and outputs for it, as paths. */
export interface Workload {
  langs: string;
  testSet: string;
  /** The board to fill, where the test set has several. */
  condition?: string;
  outputs: string[];
}

function sample(): Workload {
  note(
    "TERMBOARD_TEST_DATA is not set, so this runs on the sample task. It is too small for the figures to mean much.",
  );
  const outputs = globSync("*.txt", { cwd: installed("sample/outputs") }).sort();
  return {
    langs: "en-fr",
    testSet: installed("sample/testset.jsonl"),
    outputs: outputs.map((name) => installed(`sample/outputs/${name}`)),
  };
}

/** WMT25 English–German with the outputs of all its conditions, or else the sample task. */
export function chooseWorkload(): Workload {
  const root = process.env.TERMBOARD_TEST_DATA;
  if (!root) return sample();
  const langs = "en-de";
  const { testSets, outputs } = listWmt25(join(root, "data/wmt25"));
  const testSet = testSets.find((found) => found.langs === langs)?.paths[0];
  if (!testSet) throw new Error(`${root} has no English–German test set of WMT25. See docs/development.md.`);
  const paths = outputs.filter(({ set }) => set === langs).flatMap(({ paths }) => paths);
  return { langs, testSet, condition: "proper", outputs: paths };
}

export function readTexts(files: TestSetFiles, outputs: string[]): Texts {
  const { testSet } = readTestSet(files);
  return { testSet, outputs: outputs.map((path) => readOutput(inputFile(path), testSet).lines) };
}

export function readWorkload({ langs, testSet, outputs }: Workload): Texts {
  return readTexts({ langs: parseLangs(langs), testset: inputFile(testSet) }, outputs);
}

/** The English–French development set and its one output, if there is real data. */
export function readTico19(): Texts | undefined {
  const root = process.env.TERMBOARD_TEST_DATA;
  if (!root) return undefined;
  const path = (name: string): string => join(root, "data/tico19", name);
  const [source, reference] = ["en", "fr"].map((side) => inputFile(path(`dev.en-fr.${side}.sgm`)));
  return readTexts({ langs: parseLangs("en-fr"), source, references: [reference] }, [path("fairseq.sgm")]);
}
