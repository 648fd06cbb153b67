import { hash } from "../../core/base/hash.ts";
import type { Occurrence } from "../../core/base/test-set.ts";

const VOCABULARY = 200_000;
const LATIN = "ber chen dor fel gan hüt ja kel lin mor nach pfa rat sil tur ung vor wal zei sch".split(" ");
const SYLLABLES = {
  en: "ba co di fe gu ha ji ko lu me no pi qua ro su ti ve wo xi zu".split(" "),
  de: LATIN,
  sw: LATIN,
  mn: "ба го да жи зу ли мо нү өр са".split(" ").flatMap((syllable) => [syllable, syllable[0]]),
  ja: [..."日本語のをにはがでと会社電気車両安全装置するたれカメラ"],
};
/** An output has the words of its reference, but for this share of them. */
const WRONG_SHARE = 0.2;

export type Language = keyof typeof SYLLABLES;

/** Each number has a word of its own in each language, and those words translate each other. */
export function wordOf(number: number, language: Language): string {
  const syllables = SYLLABLES[language];
  return [...number.toString(syllables.length)].map((digit) => syllables[Number.parseInt(digit, 36)]).join("");
}

export interface InventedSegment {
  source: string;
  reference: string;
  output: string;
  terms: Occurrence[];
}

export interface Shape {
  target: Language;
  segments: number;
  /** Each segment has this many words, and this many terms. */
  words: number;
  terms: number;
  /** The source's words are shorter, so to fill a file it needs some more, which are not translated. */
  sourceWords?: number;
}

/** The text is the same on every run, and its word frequencies follow Zipf's law. */
export function inventSegments({ target, segments, words, terms, sourceWords = words }: Shape): InventedSegment[] {
  let state = hash(target);
  const random = (): number => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const anyWord = (): number => Math.floor(VOCABULARY ** random());
  // One character beyond Latin-1 makes a JavaScript string take two bytes for each, as most real text does.
  const sentence = (numbers: number[], language: Language): string =>
    `${numbers.map((number) => wordOf(number, language)).join(language === "ja" ? "" : " ")}”`;
  return Array.from({ length: segments }, () => {
    const numbers = Array.from({ length: words }, anyWord);
    const garbled = numbers.map((number) => (random() < WRONG_SHARE ? anyWord() : number));
    const due = Array.from({ length: terms }, (_, index) => numbers[Math.floor((index * words) / terms)]);
    return {
      source: sentence(
        [...numbers, ...Array.from({ length: sourceWords - words }, () => 2 * VOCABULARY + anyWord())],
        "en",
      ),
      reference: sentence(numbers, target),
      output: sentence(garbled, target),
      terms: due.map((number) => ({ source: wordOf(number, "en"), targets: [wordOf(number, target)] })),
    };
  });
}
