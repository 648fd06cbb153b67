import { cheapestWords } from "./japanese/cheapest-path.ts";
import { viewDictionary } from "./japanese/dictionary.ts";
import { splitOnWhiteSpace, trimWhiteSpace } from "./white-space.ts";

/** Splits Japanese into words as MeCab does with the IPA dictionary. */
export function japaneseTokenizer(dictionaryFile: Uint8Array): (line: string) => string[] {
  const dictionary = viewDictionary(dictionaryFile);
  // Some white space, such as the ideographic space, is a word to MeCab or a part of one.
  return (line) => splitOnWhiteSpace(cheapestWords(trimWhiteSpace(line), dictionary).join(" "));
}
