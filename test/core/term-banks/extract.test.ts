import { describe, expect, test } from "vitest";
import { installedLanguages } from "../../../cli/serve/installation.ts";
import { runThrough } from "../../../core/base/steps.ts";
import { NO_LIMITS } from "../../../core/formats/files/limits.ts";
import { Reading } from "../../../core/formats/files/reading.ts";
import { parseLangs } from "../../../core/language/codes.ts";
import { readPharaoh, trainPhraseAligner } from "../../../core/term-banks/aligned-phrases.ts";
import { dice, qValue } from "../../../core/term-banks/bank.ts";
import { extractCandidates, readTestSet } from "../../../library/index.ts";
import { describeRealData, realFile } from "../../real-data.ts";
import { tokenizerOf } from "../languages.ts";
import { tico19 } from "../scoring/real-sets.ts";

const pairsOf = (rows) => rows.map(([source, target]) => ({ source, target }));
const named = (candidates) => candidates.map(({ source, target }) => `${source} = ${target}`);

/** Rows are a source, a target and their links. */
function extractLinked(rows, options = {}, text = `${rows.map((row) => row[2]).join("\n")}\n`) {
  const [pairs, langs] = [pairsOf(rows), parseLangs("en-fr")];
  const links = readPharaoh(new Reading({ name: "links", bytes: Buffer.from(text) }, langs, NO_LIMITS), pairs);
  return runThrough(extractCandidates(pairs, langs, { links, ...options }));
}

test("the formulas give the values of the paper's table of counts", () => {
  expect([qValue(2, 2, 1), qValue(5, 2, 1)]).toEqual([2 / 3, 5 / 3]);
  expect([dice(2, 7, 2), dice(5, 7, 5)]).toEqual([4 / 9, 10 / 12]);
});

describe("with given alignments", () => {
  const rows = [
    ["Outbreak", "Épidémie", "0-0"],
    ["the outbreaks", "les épidémies", "0-0 1-1"],
    ["outbreaks,", "d'épidémies,", "0-0"],
    ["outbreak", "éclosion", "0-0"],
    ["epidemic", "épidémie", "0-0"],
    ["epidemic", "épidémie", "0-0"],
    ["unaligned", "seul", ""],
  ];
  const figures = (options) => extractLinked(rows, options).map((each) => Object.values(each).slice(0, 5));

  test("inflections count as one, under their commonest form", () => {
    expect(figures()).toEqual([
      ["outbreaks", "épidémies", 3, 3 / (2 + 2), 6 / (4 + 5)],
      ["epidemic", "épidémie", 2, 2 / (1 + 2), 4 / (2 + 5)],
      ["outbreak", "éclosion", 1, 1 / (2 + 1), 2 / (4 + 1)],
    ]);
  });

  test("a minimum frequency and a limit change no figure", () => {
    expect(figures({ minFrequency: 2 })).toEqual(figures().slice(0, 2));
    expect(figures({ limit: 1 })).toEqual(figures().slice(0, 1));
  });

  test("a candidate has its forms, and examples from different sentences", () => {
    const [first, second] = extractLinked(rows);
    expect(first.sourceForms).toEqual(["outbreaks", "Outbreak"]);
    expect(first.examples[2]).toEqual({ ...pairsOf(rows)[2], sourceSpan: [0, 9], targetSpan: [2, 11] });
    expect(second.examples).toHaveLength(1);
  });

  test.each([
    [
      "has function words only inside",
      "the sore throat",
      "le mal de gorge",
      "0-0 1-1 2-2 2-3",
      ["sore = mal", "sore throat = mal de gorge", "throat = gorge"],
    ],
    [
      "holds all that its words are linked to",
      "hand sanitizer",
      "désinfectant",
      "0-0 1-0",
      ["hand sanitizer = désinfectant"],
    ],
    ["crosses no punctuation", "fever, cough", "fièvre, toux", "0-0 1-1", ["fever = fièvre", "cough = toux"]],
    ["keeps a hyphenated word whole", "SARS-CoV-2", "SRAS-CoV-2", "0-0", ["SARS-CoV-2 = SRAS-CoV-2"]],
    ["may be an acronym that spells a function word", "the IT, it", "la TI, elle", "1-1 2-2", ["IT = TI"]],
    ["is no number or lone letter", "2020; x", "2020; x", "0-0 1-1", []],
  ])("a phrase %s", (_, source, target, links, expected) => {
    expect(named(extractLinked([[source, target, links]]))).toEqual(expected);
  });

  test("a pair that is too long is left out and reported", () => {
    const tooLong = [];
    const long = ["word ".repeat(501), "mot", "0-0"];
    expect(extractLinked([rows[0], long], { onTooLong: (index) => tooLong.push(index) })).toHaveLength(1);
    expect(tooLong).toEqual([1]);
  });

  test.each([
    ["0-0\n", "has 1 line, but the text has 2 sentence pairs"],
    ["0-0\n0-0\n0-0\n", "has 3 lines"],
    ["0-0\n1-2\n", 'line 2: The link "1-2" is out of range: the source has 2 tokens and the target 2'],
    ["0:0\n0-0\n", 'line 1: "0:0" is not a link'],
  ])("the links %j are refused", (text, message) => {
    expect(() => extractLinked(rows.slice(0, 2), {}, text)).toThrow(message);
  });
});

describe("with our own alignment", () => {
  const NOUNS = {
    en: ["vaccine", "hospital", "virus", "patient", "doctor"],
    zh: ["疫苗", "医院", "病毒", "患者", "医生"],
    ja: ["ワクチン", "病院", "ウイルス", "患者", "医師"],
  };
  const JOIN = {
    en: (a, b) => [`the ${a} of the ${b}`, `the ${a} and the ${b}`],
    zh: (a, b) => [`${b}的${a}`, `${a}和${b}`],
    ja: (a, b) => [`${b}の${a}`, `${a}と${b}`],
  };
  const phrasesIn = (language) =>
    NOUNS[language].flatMap((a) => [a, ...NOUNS[language].filter((b) => b !== a).flatMap((b) => JOIN[language](a, b))]);
  const corpus = ({ source, target }) => pairsOf(phrasesIn(source).map((text, i) => [text, phrasesIn(target)[i]]));

  test.each(["en-zh", "en-ja", "zh-en", "ja-zh"])("%s is divided into words, and aligned across word order", (pair) => {
    const langs = parseLangs(pair);
    const best = named(runThrough(extractCandidates(corpus(langs), langs, { limit: 5 })));
    expect(best.sort()).toEqual(NOUNS[langs.source].map((noun, i) => `${noun} = ${NOUNS[langs.target][i]}`).sort());
  });

  test("a new pair is aligned, but not its unknown words", () => {
    const langs = parseLangs("en-zh");
    const align = runThrough(trainPhraseAligner(corpus(langs), installedLanguages(langs)));
    expect(align({ source: "Vaccines, bananas", target: "疫苗，香蕉" })).toEqual([
      { sourceSpan: [0, 8], targetSpan: [0, 2], sourceKey: "vaccin", targetKey: "疫 苗" },
    ]);
  });

  test("text with nothing to align has no candidates", () => {
    expect(runThrough(extractCandidates(pairsOf([["word", ""]]), parseLangs("en-fr")))).toEqual([]);
  });
});

function stemsIn(language) {
  const tokenize = tokenizerOf(language);
  return (text) =>
    ` ${tokenize(text)
      .map(({ stem }) => stem)
      .join(" ")} `;
}

/** Of the annotated terms that stand three times in the corpus, those whose first candidate has an accepted target. */
function recall(corpus, annotated) {
  const [sourceStems, targetStems] = [corpus.langs.source, corpus.langs.target].map(stemsIn);
  const pairs = corpus.segments.map(({ source, references }) => ({ source, target: references[0] }));
  const candidates = runThrough(extractCandidates(pairs, corpus.langs, { minFrequency: 2 }));
  const bySource = Map.groupBy(candidates, ({ source }) => sourceStems(source));
  const words = pairs.flatMap(({ source }) => sourceStems(source).split(" "));
  const placesOf = Map.groupBy(words.keys(), (place) => words[place]);
  const countOf = (stems) =>
    (placesOf.get(stems[0]) ?? []).filter((place) => stems.every((stem, index) => words[place + index] === stem))
      .length;
  const occurrences = annotated.segments.flatMap(({ terms }) => terms);
  const terms = [...Map.groupBy(occurrences, ({ source }) => sourceStems(source))].filter(
    ([stems]) => countOf(stems.trim().split(" ")) >= 3,
  );
  const found = terms.filter(([stems, due]) => {
    const first = bySource.get(stems)?.[0];
    return first && due.some(({ targets }) => targets.map(targetStems).includes(targetStems(first.target)));
  });
  console.log(`${found.length} of ${terms.length} terms have an accepted translation first`);
  return { terms: terms.length, share: found.length / terms.length };
}

describeRealData("extracting the terms that people annotated", () => {
  test("TICO-19's translation memory gives an accepted translation first for 80% of them", () => {
    const { testSet: annotated } = tico19();
    const { testSet } = readTestSet({ langs: annotated.langs, testset: realFile("data/tico19/all.en-fr.tmx") });
    const { terms, share } = recall(testSet, annotated);
    expect(terms).toBeGreaterThan(100);
    expect(share).toBeGreaterThanOrEqual(0.8);
  }, 120_000);

  test("WMT23's abstracts, which are translated freely, give one for over 40%", () => {
    const [source, reference, terms] = ["de", "en", "term.proper"].map((end) => realFile(`data/wmt23/deen.${end}`));
    const { testSet } = readTestSet({ langs: { source: "de", target: "en" }, source, references: [reference], terms });
    expect(recall(testSet, testSet).share).toBeGreaterThan(0.4);
  }, 120_000);
});
