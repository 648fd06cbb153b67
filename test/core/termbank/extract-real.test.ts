import { expect, test } from "vitest";
import { runThrough } from "../../../core/base/steps.ts";
import { extractCandidates, readTestSet } from "../../../core/index.ts";
import { describeRealData, realFile } from "../../real-data.ts";
import { tokenizerOf } from "../languages.ts";
import { tico19 } from "../scoring/real-sets.ts";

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
  const text = pairs
    .map(({ source }) => sourceStems(source))
    .join("\n")
    .replaceAll(" ", "  ");
  const occurrences = annotated.segments.flatMap(({ terms }) => terms);
  const terms = [...Map.groupBy(occurrences, ({ source }) => sourceStems(source))].filter(
    ([stems]) => text.split(stems.trim().replace(/\S+/g, " $& ").replaceAll("   ", "  "), 4).length > 3,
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
