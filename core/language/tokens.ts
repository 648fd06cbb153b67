import { Pool } from "../base/pool.ts";
import { lowerCase, normalize } from "./folding.ts";
import { stemmerFor } from "./stemmer.ts";

export interface Token {
  /** Folded. */
  text: string;
  stem: string;
  /** False for punctuation and symbols. */
  isWord: boolean;
  /** Where it stands in the original text, in UTF-16 offsets. */
  start: number;
  end: number;
}

export type TermTokenizer = (text: string) => Token[];

const UNSPACED_SCRIPTS = ["Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar", "Tibetan"];
// Unicode gives the Japanese length mark and closing mark to no script.
export const UNSPACED = `[${UNSPACED_SCRIPTS.map((script) => `\\p{Script=${script}}`).join("")}ー〆]`;
const WORD = `[[\\p{L}\\p{M}\\p{N}]--${UNSPACED}]+|[[\\p{L}\\p{M}\\p{N}]&&${UNSPACED}]\\p{M}*`;
const TOKEN = new RegExp(`${WORD}|[^\\s\\p{Cc}]`, "gv");
const IS_WORD = /^[\p{L}\p{M}\p{N}]/u;

/** Cuts text into the folded and stemmed tokens that terms are matched on. Keep it: it remembers its stems. */
export function termTokenizer(language: string): TermTokenizer {
  const stemOf = stemmerFor(language);
  // In Chinese or Japanese every character is a token, and a string of its own for each would be a quarter of the memory.
  const characters = new Pool();
  return (original) => {
    const { text: normalized, origins } = normalize(original);
    const tokens: Token[] = [];
    let end = 0;
    // Finding each token again costs less than `matchAll` does, with its object for each match.
    for (const cased of normalized.match(TOKEN) ?? []) {
      const lower = lowerCase(cased, language);
      const text = lower.length === 1 && lower > "ÿ" ? characters.text(lower) : lower;
      const isWord = IS_WORD.test(cased);
      const index = normalized.indexOf(cased, end);
      end = index + cased.length;
      tokens.push({
        text,
        stem: isWord ? stemOf(text) : text,
        isWord,
        start: origins ? origins.starts[index] : index,
        end: origins ? origins.ends[end - 1] : end,
      });
    }
    return tokens;
  };
}

/** Equal for two texts exactly when their folded tokens are. It names a term, or one of its forms. */
export function foldedKey(text: string, language: string): string {
  return lowerCase((normalize(text).text.match(TOKEN) ?? []).join(" "), language);
}
