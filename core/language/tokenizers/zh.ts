import { splitAtAsciiPunctuation } from "./13a.ts";
import { trimWhiteSpace } from "./white-space.ts";

// These are the characters that sacreBLEU splits off in fact. It means to take the ideographs from U+20000 to U+2A6D6,
// but its escapes are cut to four digits: it leaves those, and takes the punctuation and symbols up to U+2A6D.
const CHINESE =
  /[\u2001-\u2a6d\u2e80-\u2fdf\u2ff0-\u303f\u3100-\u312f\u31a0-\u31ef\u3200-\u4db5\u4e00-\u9fbb\uf900-\ufa2d\ufa30-\ufa6a\ufa70-\ufad9\ufe10-\ufe1f\ufe30-\ufe4f\uff00-\uffef]/g;

/** Each Chinese character is a token, and the rest is split at ASCII punctuation. */
export function tokenizeZh(line: string): string[] {
  return splitAtAsciiPunctuation(trimWhiteSpace(line).replace(CHINESE, " $& "));
}
