import { expect, test } from "vitest";
import { tokenize13a } from "../../../core/language/tokenizers.ts";
import { score } from "../scoring/fixtures.ts";

// The figures are sacreBLEU 2.6.0's.
test.each([
  [
    "a close translation",
    ["The pump runs at 1,500 rpm (at most).", "Close valve 3-B, then wait."],
    [["The pump turns at 1,500 rpm at most.", "Close valve 3-B and wait."]],
    34.01874667,
    67.16623567,
    65.72124496,
  ],
  [
    "two references",
    ["the gate opens at dawn each day", "shut it"],
    [
      ["the gate is opened at dawn every day", "shut it now"],
      ["each day the gate opens early", "close"],
    ],
    36.55552229,
    62.55537885,
    63.79199984,
  ],
  [
    "no match above single words",
    ["valve the close now please"],
    [["please close the valve now ."]],
    13.07805922,
    58.11451548,
    54.38557708,
  ],
  ["an output too short for 4-grams", ["close the valve"], [["close the valve"]], 0.0, 100.0, 100.0],
  [
    "an empty line and a very short reference",
    ["", "yes it is so indeed"],
    [["the dam holds well", "yes"]],
    10.68217516,
    12.43911761,
    14.33968187,
  ],
  [
    "characters beyond the BMP, and odd white space",
    ["a\u0085b \ud83d\ude00\ud83d\ude00 c\ufeffd e f\u001f"],
    [["a b \ud83d\ude00\ud83d\ude01 c d e f"]],
    19.43309444,
    28.86417183,
    33.41839673,
  ],
  ["nothing in common", ["xyz"], [["abc"]], 0.0, 0.0, 0.0],
])("BLEU, chrF and chrF++ equal sacreBLEU's for %s", (_, outputs, references, bleu, chrf, chrfpp) => {
  const rows = outputs.map((output, index) => ({ output, references: references.map((lines) => lines[index]) }));
  expect(score(rows, { metrics: ["bleu", "chrf", "chrfpp"] }).scores).toEqual({
    bleu: expect.closeTo(bleu, 6),
    chrf: expect.closeTo(chrf, 6),
    chrfpp: expect.closeTo(chrfpp, 6),
  });
});

test.each([
  ["It's 1,500.5 m, well-kept.", "It's 1,500.5 m , well-kept ."],
  ["3-B (a/b) &amp;lt; <skipped>x", "3 - B ( a / b ) < x"],
  ["«oui» 5.", "«oui» 5 ."],
])("13a splits %s", (line, tokens) => {
  expect(tokenize13a(line)).toEqual(tokens.split(" "));
});
