import type { ReadData } from "../morphology.ts";
import { tokenize13a } from "./13a.ts";
import { tokenizeChar } from "./char.ts";
import { tokenizeIntl } from "./intl.ts";
import { japaneseTokenizer } from "./ja-mecab.ts";
import { DICTIONARY_ASSET } from "./japanese/dictionary.ts";
import { splitOnWhiteSpace } from "./white-space.ts";
import { tokenizeZh } from "./zh.ts";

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

const BY_LANGUAGE = new Map<string, TokenizerName>([
  ["zh", "zh"],
  ["ja", "ja-mecab"],
]);

export function defaultTokenizer(targetLanguage: string): TokenizerName {
  return BY_LANGUAGE.get(targetLanguage) ?? "13a";
}
