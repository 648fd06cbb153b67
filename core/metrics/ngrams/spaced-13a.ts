// The rules of 13a rewrite a line ten times. On nearly every line they come to deciding of each punctuation mark,
// by its two neighbours, whether it is a token.
import { tokenize13a } from "../../tokenizers/13a.ts";
import { scratch } from "../scratch.ts";
import { asciiTable, GAP, type Spaced, spaced } from "./spaced.ts";

/** What 13a replaces, and two stops before a digit, where the matches of one rule overlap. */
const NEEDS_THE_RULES = /&[qalg]|<skipped>|-\n|[.,][.,]\d/;
const IS_MARK = asciiTable(/[!-&(-/:-@[-`{-~]/);
const [COMMA, HYPHEN, FULL_STOP] = [0x2c, 0x2d, 0x2e];

const cellsOf = scratch(Int32Array);

export function spaced13a(line: string): Spaced {
  if (NEEDS_THE_RULES.test(line)) return spaced(tokenize13a(line).join(" "));
  const codes = spaced(line);
  const cells = cellsOf(3 * codes.length);
  let length = 0;
  for (let place = 0, before = GAP; place < codes.length; place++) {
    const code = codes[place];
    if (code < 0x80 && IS_MARK[code] === 1 && standsAlone(before, code, codes[place + 1])) {
      cells[length++] = GAP;
      cells[length++] = code;
      cells[length++] = GAP;
    } else {
      cells[length++] = code;
    }
    before = code;
  }
  return cells.subarray(0, length);
}

function standsAlone(before: number, mark: number, after: number): boolean {
  const followsDigit = isDigit(before);
  const precedesDigit = isDigit(after);
  if (mark === HYPHEN) return followsDigit;
  return (mark !== COMMA && mark !== FULL_STOP) || !followsDigit || !precedesDigit;
}

function isDigit(code: number): boolean {
  return code >= 0x30 && code <= 0x39;
}
