import { expect, test } from "vitest";
import { sideBySide } from "../../../../site/src/features/analysis/passages.ts";
import { piecesOf } from "../../../../site/src/features/analysis/pieces.ts";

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

test("a document's rows follow its terms, even where the output has a paragraph more", () => {
  const marked = (text, ...words) => ({
    text,
    marks: words.map((word) => ({ span: [text.indexOf(word), text.indexOf(word) + word.length] })),
  });
  const source = marked("The pump.\n\nThe valve.\n\nThe end.", "pump", "valve");
  const rows = sideBySide(source, [marked("La pompe.\nElle tourne.\nLa vanne.\nFin.", "pompe", "vanne")]);
  expect(rows.map((cells) => cells.map(({ text }) => text))).toEqual([
    ["The pump.", "La pompe.\nElle tourne."],
    ["The valve.", "La vanne."],
    ["The end.", "Fin."],
  ]);
  expect(rows[1][1].marks).toEqual([{ span: null }, { span: [3, 8] }]);
});
