// What the Worker does with the files, holding what it holds. The current folder stands in for R2.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { installed } from "../../cli/serve/installation.ts";
import { listBundle } from "../../core/formats/bundle.ts";
import { disposable, type InputFile } from "../../core/formats/input-file.ts";
import { readOutput } from "../../core/formats/output.ts";
import { shareTerms } from "../../core/formats/shared-terms.ts";
import { readTestSet, type TestSetRead } from "../../core/formats/test-set.ts";
import { describeTestSet } from "../../core/import-report.ts";
import { jsonBytes } from "../../core/json-bytes.ts";
import { encodeMeasurement } from "../../core/scoring/measurement.ts";
import { readOnce } from "../../core/scoring/read-once.ts";
import { createScorer, type Scorer, type ScoringSettings } from "../../core/scoring/scorer.ts";
import { runThrough, type Steps } from "../../core/steps.ts";
import { DEFAULT_CONDITION, type Source, sourceOf, type TestSet } from "../../core/test-set.ts";
import { DICTIONARY_ASSET } from "../../core/tokenizers/japanese/dictionary.ts";
import { defaultTokenizer } from "../../core/tokenizers/registry.ts";
import { withoutHandouts } from "../../worker/test-sets/texts.ts";
import { sample } from "./live-peak.ts";

const STEPS_PER_SAMPLE = 700;

/** What lives until the end of a request, whether or not the code looks at it again. */
const held: unknown[] = [];

function hold<Value>(value: Value): Value {
  held.push(value);
  return value;
}

/** While a form is read its files are there twice. Then it keeps the copies. */
function received(...names: string[]): (InputFile | undefined)[] {
  const sent = hold(names.map((name) => (existsSync(name) ? readFileSync(name) : undefined)));
  const files = sent.map((bytes, index) => bytes && { name: names[index], bytes: Buffer.from(bytes) });
  sample();
  held.pop();
  return hold(files);
}

function receivedAlone(name: string): InputFile {
  const [file] = received(name);
  if (!file) throw new Error(`The case has no ${name}.`);
  return file;
}

function store(name: string, bytes: Uint8Array): void {
  sample();
  writeFileSync(name, bytes);
}

function load<Value>(name: string): Value {
  const text = hold(readFileSync(name, "utf8"));
  const value = JSON.parse(text);
  sample();
  held.splice(held.indexOf(text), 1);
  return value;
}

function settingsFor(target: string): ScoringSettings {
  return { matching: "inflected", tokenizer: defaultTokenizer(target) };
}

function openScorer(testSet: TestSet): { scorer: Scorer; scopes: number[][] } {
  const settings = settingsFor(testSet.langs.target);
  const japaneseDictionary =
    settings.tokenizer === "ja-mecab" ? readFileSync(installed(`dist/client/${DICTIONARY_ASSET}`)) : undefined;
  const all = [...testSet.segments.keys()];
  return {
    scorer: createScorer(testSet, settings, { japaneseDictionary }),
    scopes: [all.filter((index) => index % 10 < 7), all],
  };
}

function scoreReferences(testSet: TestSet): void {
  const { scorer, scopes } = openScorer(testSet);
  const [measurement] = runThrough(scorer.measure([testSet.segments.map(({ references }) => references[0])]));
  for (const scope of scopes) scorer.scores(measurement, scope);
  sample();
}

function readUpload(target: string): TestSetRead {
  const [testset, source, reference, terms] = received("testset", "source", "reference", "terms").map(
    (file) => file && disposable(file),
  );
  const langs = { source: "en", target };
  return readTestSet({ langs, testset, source, references: reference && [reference], terms });
}

function importTestSet(target: string): void {
  const read = hold(readUpload(target));
  scoreReferences(read.testSet);
  hold(runThrough(describeTestSet(read, settingsFor(target))));
  store("source.json", jsonBytes(withoutHandouts(sourceOf(read.testSet))));
  store("test-set.json", jsonBytes(withoutHandouts(read.testSet)));
}

function acceptOutput(file: InputFile, source: Source): void {
  store("lines.json", jsonBytes(hold(readOutput(file, source).lines)));
}

function acceptZip(): void {
  const zip = receivedAlone("zip");
  const source = load<Source>("source.json");
  const targets = [{ slug: "test", langs: source.langs, conditions: [DEFAULT_CONDITION] }];
  for (const { unpack } of listBundle(zip, targets)) {
    acceptOutput(unpack(), source);
    held.pop();
  }
}

/** Long work holds the most near its end, when samples have become rare. */
function runSampled<Result>(steps: Steps<Result>): Result {
  for (let taken = 1; ; taken++) {
    const step = steps.next();
    if (step.done) return step.value;
    if (taken % STEPS_PER_SAMPLE === 0) sample();
  }
}

function scoreOutput(): void {
  const testSet = load<TestSet>("test-set.json");
  shareTerms(testSet);
  const { scorer, scopes } = openScorer(testSet);
  const [measurement] = runSampled(scorer.measure([readOnce(load("lines.json"))]));
  for (const scope of scopes) {
    hold([scorer.scores(measurement, scope), runSampled(scorer.resamples(measurement, scope))]);
    scorer.warnings(measurement, scope);
  }
  store("measurement", encodeMeasurement(measurement));
}

export function stagesFor(target: string): [name: string, work: () => void][] {
  const stages = {
    import: () => importTestSet(target),
    upload: existsSync("zip") ? acceptZip : () => acceptOutput(receivedAlone("output"), load("source.json")),
    ...(existsSync("output") && { score: scoreOutput }),
  };
  return Object.entries(stages).map(([name, work]) => [
    name,
    () => {
      work();
      held.length = 0;
    },
  ]);
}
