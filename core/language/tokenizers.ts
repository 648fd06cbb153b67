/** sacreBLEU's tokenizers, which cut a line into the words that BLEU counts. */
import { unspacedScriptOf } from "./codes.ts";
import { DICTIONARY_ASSET } from "./ipadic.ts";
import { japaneseTokenizer } from "./ja-mecab.ts";
import type { ReadData } from "./morphology.ts";
import { splitOnWhiteSpace, trimWhiteSpace } from "./white-space.ts";

export type Tokenizer = (line: string) => string[];

export const TOKENIZER_NAMES = ["13a", "intl", "zh", "char", "none", "ja-mecab"] as const;
export type TokenizerName = (typeof TOKENIZER_NAMES)[number];

export const TOKENIZERS: Record<TokenizerName, (read: ReadData) => Tokenizer> = {
  "13a": () => tokenize13a,
  intl: () => tokenizeIntl,
  zh: () => tokenizeZh,
  char: () => tokenizeChar,
  none: () => splitOnWhiteSpace,
  "ja-mecab": (read) => japaneseTokenizer(read(DICTIONARY_ASSET)),
};

/** The data files that a tokenizer reads. */
export function filesOfTokenizer(name: TokenizerName): string[] {
  return name === "ja-mecab" ? [DICTIONARY_ASSET] : [];
}

/** Without spaces, 13a would take a whole clause for one word. */
export function defaultTokenizer(targetLanguage: string): TokenizerName {
  const script = unspacedScriptOf(targetLanguage);
  if (script === undefined) return "13a";
  return script === "Jpan" ? "ja-mecab" : script.startsWith("Han") ? "zh" : "char";
}

/** The tokenizer of mteval-v13a, which WMT's BLEU scores use. */
export function tokenize13a(line: string): string[] {
  const plain = line
    .replaceAll("<skipped>", "")
    .replaceAll("-\n", "")
    .replaceAll("&quot;", '"')
    .replaceAll("&amp;", "&")
    .replaceAll("&lt;", "<")
    .replaceAll("&gt;", ">");
  return splitAtAsciiPunctuation(` ${plain} `);
}

/** Apostrophes stay in their word, as do a full stop or comma between digits and a hyphen that follows no digit. */
function splitAtAsciiPunctuation(text: string): string[] {
  return splitOnWhiteSpace(
    text
      .replace(/[!"#$%&()*+/:;<=>?@[\\\]^_`{|}~]/g, " $& ")
      .replace(/(\D)([.,])/g, "$1 $2 ")
      .replace(/([.,])(\D)/g, " $1 $2")
      .replace(/(\d)-/g, "$1 - "),
  );
}

/** The international tokenizer of mteval-v14. Any symbol is a token, and so is punctuation that is not inside a number. */
function tokenizeIntl(line: string): string[] {
  return splitOnWhiteSpace(
    line
      .replace(/(\P{N})(\p{P})/gu, "$1 $2 ")
      .replace(/(\p{P})(\P{N})/gu, " $1 $2")
      .replace(/\p{S}/gu, " $& "),
  );
}

// These are the characters that sacreBLEU splits off in fact. It means to take the ideographs from U+20000 to U+2A6D6,
// but its escapes are cut to four digits: it leaves those, and takes the punctuation and symbols up to U+2A6D.
const CHINESE =
  /[\u2001-\u2a6d\u2e80-\u2fdf\u2ff0-\u303f\u3100-\u312f\u31a0-\u31ef\u3200-\u4db5\u4e00-\u9fbb\uf900-\ufa2d\ufa30-\ufa6a\ufa70-\ufad9\ufe10-\ufe1f\ufe30-\ufe4f\uff00-\uffef]/g;

/** Each Chinese character is a token, and the rest is split at ASCII punctuation. */
function tokenizeZh(line: string): string[] {
  return splitAtAsciiPunctuation(trimWhiteSpace(line).replace(CHINESE, " $& "));
}

/** Each code point is a token, except white space. */
function tokenizeChar(line: string): string[] {
  return splitOnWhiteSpace(line).flatMap((word) => [...word]);
}
