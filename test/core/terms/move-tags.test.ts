import { expect, test } from "vitest";
import { moveTags } from "../../../core/terms/move-tags.ts";

/** The tags are written as brackets. */
function moved(tagged, corrected) {
  const occurrences = Array.from(tagged.matchAll(/\[(.*?)\]/g), ({ index, 1: words }, count) => ({
    source: "term",
    targets: ["form"],
    referenceSpan: [index - 2 * count, index - 2 * count + words.length],
  }));
  const spans = moveTags(occurrences, tagged.replace(/[[\]]/g, ""), corrected).flatMap(({ referenceSpan }) =>
    referenceSpan ? [referenceSpan] : [],
  );
  return spans
    .sort((a, b) => b[0] - a[0])
    .reduce((text, [start, end]) => `${text.slice(0, start)}[${text.slice(start, end)}]${text.slice(end)}`, corrected);
}

test.each([
  ["a tag before the correction stays", "La [vanne] est ouvert.", "La [vanne] est ouverte."],
  ["a tag after it moves", "Ouvre la vanne, puis la [vanne].", "Ouvrez donc la vanne, puis la [vanne]."],
  ["a tag between two corrections is found again", "Un [joint] sec.", "Voici le [joint] mouillé."],
  ["a tag whose words are gone is dropped", "La [vanne] fuit.", "La soupape fuit."],
  ["a tag never lands inside a longer word", "La [vanne] fuit.", "La vannerie fuit."],
  ["a tag does not take the place of another", "La [vanne] et la [vanne].", "La soupape et la [vanne]."],
  ["a tag needs no spaces around it in Chinese", "打开[阀门]。", "请打开这个[阀门]吧。"],
])("%s", (_, tagged, expected) => {
  expect(moved(tagged, expected.replace(/[[\]]/g, ""))).toBe(expected);
});
