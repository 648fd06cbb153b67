// Making a string of each token costs more than counting n-grams does. So BLEU and chrF go through a text once, and
// keep its tokens as numbers in one array.
import { isWhiteSpace } from "../../tokenizers/white-space.ts";
import { scratch } from "../scratch.ts";

/** Code points, with one `GAP` or more after each token. It holds until the next one is made. */
export type Spaced = Int32Array;

export const GAP = 0x20;

const cellsOf = scratch(Int32Array);

/** The tokens are what lies between white space. */
export function spaced(text: string): Spaced {
  const cells = cellsOf(text.length + 1);
  let length = 0;
  for (let offset = 0; offset < text.length; offset++) {
    let code = text.charCodeAt(offset);
    if (code < GAP || code > 0x7e) {
      code = text.codePointAt(offset) ?? code;
      if (code > 0xffff) offset++;
      else if (isWhiteSpace(code)) code = GAP;
    }
    cells[length++] = code;
  }
  cells[length++] = GAP;
  return cells.subarray(0, length);
}

/** For each ASCII character, 1 if it matches. */
export function asciiTable(pattern: RegExp): Uint8Array {
  return Uint8Array.from({ length: 0x80 }, (_, code) => Number(pattern.test(String.fromCharCode(code))));
}
