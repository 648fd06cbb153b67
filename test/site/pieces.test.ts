import { expect, test } from "vitest";
import { piecesOf } from "../../site/src/segments/pieces.ts";

test("nested, crossing and equal marks cut a text into pieces that lose nothing", () => {
  const spans = [[0, 5], [2, 3], [4, 7], null, [4, 7]];
  expect(piecesOf({ text: "abcdefgh", marks: spans.map((span) => ({ span })) })).toEqual([
    { text: "ab", within: [0], ending: [] },
    { text: "c", within: [1, 0], ending: [1] },
    { text: "d", within: [0], ending: [] },
    { text: "e", within: [2, 4, 0], ending: [0] },
    { text: "fg", within: [2, 4], ending: [2, 4] },
    { text: "h", within: [], ending: [] },
  ]);
});
