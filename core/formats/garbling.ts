/**
 * UTF-8 that was read in an encoding of one byte a character, so that "é" has become "Ã©". Such an encoding takes
 * any bytes, so decoding cannot fail, and only the text shows the mistake.
 */

/** The characters that an encoding makes of a range of bytes, as a class of a regular expression. */
function readAs(encoding: string, first: number, last: number): string {
  const bytes = Uint8Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
  return `[${new TextDecoder(encoding).decode(bytes).replace(/\p{ASCII}/gu, "")}]`;
}

/** Makes the test for one encoding. A text is garbled if all that it has beyond ASCII has the shape of UTF-8's bytes. */
export function garblingTest(encoding: string): (text: string) => boolean {
  const next = readAs(encoding, 0x80, 0xbf);
  // 0xdf is left out, which begins only N'Ko, and is the letter of "Spaß…".
  const [ofTwo, ofMore] = [readAs(encoding, 0xc2, 0xde), readAs(encoding, 0xe0, 0xf4)];
  const character = `(?:${ofTwo}${next}|${ofMore}${next}{2,3})`;
  // After two capitals it is more likely the end of a word, as in "CAFÉ…".
  const telltale = new RegExp(`(?<![A-Z]{2})${character}`);
  const every = new RegExp(character, "g");
  return (text) => telltale.test(text) && !/\P{ASCII}/u.test(text.replace(every, ""));
}
