import { cheapestWords } from "./japanese/cheapest-path.ts";
import { viewDictionary } from "./japanese/dictionary.ts";
import type { Tokenizer, TokenizerData } from "./registry.ts";
import { splitOnWhiteSpace, trimWhiteSpace } from "./white-space.ts";

/** Splits Japanese into words as MeCab does with the IPA dictionary. */
export function japaneseTokenizer({ japaneseDictionary }: TokenizerData): Tokenizer {
  if (!japaneseDictionary) throw new TypeError("The ja-mecab tokenizer was given no dictionary.");
  const dictionary = viewDictionary(japaneseDictionary);
  // Some white space, such as the ideographic space, is a word to MeCab or a part of one.
  return (line) => splitOnWhiteSpace(cheapestWords(trimWhiteSpace(line), dictionary).join(" "));
}
