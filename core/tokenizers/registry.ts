import { tokenize13a } from "./13a.ts";

export type Tokenizer = (line: string) => string[];

/** Data that is too large to bundle. The caller loads it only for the tokenizer that needs it. */
export interface TokenizerData {
  japaneseDictionary?: Uint8Array;
}

export const TOKENIZER_NAMES = ["13a"] as const;
export type TokenizerName = (typeof TOKENIZER_NAMES)[number];

export const TOKENIZERS: Record<TokenizerName, (data: TokenizerData) => Tokenizer> = {
  "13a": () => tokenize13a,
};

const BY_LANGUAGE = new Map<string, TokenizerName>();

export function defaultTokenizer(targetLanguage: string): TokenizerName {
  return BY_LANGUAGE.get(targetLanguage) ?? "13a";
}
