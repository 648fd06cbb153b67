/** Splits a text into the words that are aligned, and gives them numbers. */
import { type Language, type Token, UNSPACED } from "../language/language.ts";

/** A word is one token, or several that must stay together, as in "SARS-CoV-2". */
export interface Word {
  /** The key is the stems of its tokens, with spaces between. */
  key: string;
  kind: "content" | "function" | "punctuation";
  /** The offsets are those of the original text. */
  start: number;
  end: number;
}

const UNSPACED_CHARACTER = new RegExp(UNSPACED, "v");
const UNSPACED_RUN = new RegExp(`[${UNSPACED}\\p{M}]{2,}`, "gv");

/**
 * Joins the matcher's tokens into words: "SARS-CoV-2" and "Crohn's" are one each, and "l'hôpital" is two.
 * Scripts without spaces, where a token is one character, are divided by the runtime's dictionary.
 */
export function wordSplitter(language: Language): (text: string) => Word[] {
  const { code, functionWords } = language;
  const segmenter = new Intl.Segmenter(code, { granularity: "word" });

  const wordOf = (text: string, parts: Token[], end: number): Word => {
    const [first] = parts;
    const joined = (field: "text" | "stem"): string =>
      parts.length === 1 ? first[field] : parts.map((part) => part[field]).join(" ");
    const isFunction = functionWords.has(joined("text")) && !isAcronym(text.slice(first.start, end), text);
    const kind = !first.isWord ? "punctuation" : isFunction ? "function" : "content";
    return { key: joined("stem"), kind, start: first.start, end };
  };

  return (text) => {
    const tokens = language.tokenize(text);
    const inner = innerOffsets(text, segmenter);
    const touches = (index: number): boolean => tokens[index]?.start === tokens[index - 1].end;
    const words: Word[] = [];
    for (let next = 0; next < tokens.length; ) {
      const parts = [tokens[next++]];
      while (parts[0].isWord && touches(next)) {
        const token = tokens[next];
        if (inner.has(token.start)) {
          parts.push(tokens[next++]);
          continue;
        }
        if (!(token.text === "-" || token.text === "'") || !touches(next + 1) || !tokens[next + 1].isWord) break;
        if (token.text === "'" && parts.length === 1 && functionWords.has(parts[0].text)) {
          // An elided word keeps its apostrophe. In English the rest is a function word too, as in "we're".
          next += code === "en" ? 2 : 1;
          break;
        }
        parts.push(tokens[next + 1]);
        next += 2;
      }
      words.push(wordOf(text, parts, tokens[next - 1].end));
    }
    return words;
  };
}

/** "WHO" and "IT" are no pronouns, unless all the text is in capitals. */
function isAcronym(word: string, text: string): boolean {
  return /^\p{Lu}{2,}$/u.test(word) && /\p{Ll}/u.test(text);
}

/** Finds the offsets that lie inside a word of a script without spaces. */
function innerOffsets(text: string, segmenter: Intl.Segmenter): Set<number> {
  const offsets = new Set<number>();
  if (!UNSPACED_CHARACTER.test(text)) return offsets;
  for (const run of text.matchAll(UNSPACED_RUN)) {
    for (const { index, segment } of segmenter.segment(run[0])) {
      for (let unit = 1; unit < segment.length; unit++) offsets.add(run.index + index + unit);
    }
  }
  return offsets;
}

/** Numbers keys from 0, in the order in which they first come. */
export class Vocabulary {
  readonly #ids = new Map<string, number>();

  get size(): number {
    return this.#ids.size;
  }

  add(key: string): number {
    return this.#ids.get(key) ?? this.#ids.set(key, this.#ids.size).size - 1;
  }

  /** Gives -1 for a key that was never added. */
  find(key: string): number {
    return this.#ids.get(key) ?? -1;
  }
}
