import { tokenize13a } from "./13a.ts";
import { tokenizeChar } from "./char.ts";
import { tokenizeIntl } from "./intl.ts";
import { japaneseTokenizer } from "./ja-mecab.ts";
import { splitOnWhiteSpace } from "./white-space.ts";
import { tokenizeZh } from "./zh.ts";

export type Tokenizer = (line: string) => string[];

/** Data that is too large to bundle. The caller loads it only for the tokenizer that needs it. */
export interface TokenizerData {
  japaneseDictionary?: Uint8Array;
}

export const TOKENIZER_NAMES = ["13a", "intl", "zh", "char", "none", "ja-mecab"] as const;
export type TokenizerName = (typeof TOKENIZER_NAMES)[number];

export const TOKENIZERS: Record<TokenizerName, (data: TokenizerData) => Tokenizer> = {
  "13a": () => tokenize13a,
  intl: () => tokenizeIntl,
  zh: () => tokenizeZh,
  char: () => tokenizeChar,
  none: () => splitOnWhiteSpace,
  "ja-mecab": japaneseTokenizer,
};

const BY_LANGUAGE = new Map<string, TokenizerName>([
  ["zh", "zh"],
  ["ja", "ja-mecab"],
]);

export function defaultTokenizer(targetLanguage: string): TokenizerName {
  return BY_LANGUAGE.get(targetLanguage) ?? "13a";
}
