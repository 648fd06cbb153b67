/**
 * Finds symbols in a model's vocabulary that its corpus never uses, so that they can serve as the tags of constraints.
 */
import * as z from "zod";
import { Refusal } from "../base/refusal.ts";
import { count } from "../base/wording.ts";
import { decodeFile, type InputFile } from "../formats/files/input-file.ts";
import { NO_LIMITS } from "../formats/files/limits.ts";
import { linesOf } from "../formats/files/lines.ts";
import type { Tags } from "../formats/texts/tagged-text.ts";

/** A tag must be one visible character, since a segmenter may cut a longer symbol up. ▁ is SentencePiece's space. */
const USABLE = /^[[\p{L}\p{N}\p{P}\p{S}]--[▁\uFFFD\p{Default_Ignorable_Code_Point}]]$/v;

/** Starts with every symbol that could serve as a tag, and drops those that a corpus turns out to use. */
export class SpareSymbols {
  /** The rarest symbols come first. */
  readonly #spare: Set<string>;
  readonly #longer: string[];

  constructor(vocabulary: readonly string[]) {
    const usable = vocabulary.filter((symbol) => USABLE.test(symbol) && symbol.normalize("NFKC") === symbol);
    this.#spare = new Set(usable.reverse());
    this.#longer = vocabulary.filter((symbol) => !USABLE.test(symbol));
  }

  /** SentencePiece normalises its input, so a text uses the characters of its NFKC form too. */
  exclude(text: string): void {
    for (const form of new Set([text, text.normalize("NFKC")])) {
      for (const character of form) this.#spare.delete(character);
    }
  }

  tags(): Tags {
    // A character makes a poor tag if the segmenter can merge it with the corpus's characters into a longer symbol.
    const mergeable = new Set(
      this.#longer.flatMap((symbol) => {
        const spare = new Set([...symbol].filter((character) => this.#spare.has(character)));
        return spare.size === 1 ? [...spare] : [];
      }),
    );
    // ASCII, or a sign such as ®, may well turn up in the next text although this corpus lacks it.
    const drawback = (symbol: string): number =>
      4 * Number(symbol < "\x80") + 2 * Number(mergeable.has(symbol)) + Number(!/\p{L}/u.test(symbol));
    const [termStart, termEnd, transEnd] = [...this.#spare].sort((a, b) => drawback(a) - drawback(b));
    if (this.#spare.size >= 3) return [termStart, termEnd, transEnd];
    const message = `The vocabulary has ${count(this.#spare.size, "single character")} that the corpus never uses, and the tags need 3. Take the lines with some rare character out of the corpus, or name the tags (--tags).`;
    throw new Refusal({ code: "no_spare_symbols", message });
  }
}

const SENTENCEPIECE_LINE = /^([^\t]+)\t-?\d[\d.e+-]* *$/s;
/** YAML writes a long or odd key as `? key`, with `: id` on the next line. */
const YAML_LINE = /^(?:"(.*)"|'(.*)'|(.*)): +(\d+)\s*$/s;
const YAML_FILLER = /^(?:\s*$|---\s*$|\? |# )/;
const YAML_ESCAPE = /\\(?:x(\p{AHex}{2})|u(\p{AHex}{4})|U(00(?:0\p{AHex}|10)\p{AHex}{4})|(["\\]))/gu;
const JsonMap = z.record(z.string(), z.number());

type Numbered = [symbol: string, id: number];

/**
 * Reads Marian's YAML vocabulary, a SentencePiece .vocab or a JSON map. It sorts by id, which puts rare symbols last.
 */
export function readVocabulary(file: InputFile): string[] {
  const refuse = (line?: number): never => {
    const message =
      "This is no vocabulary. Give Marian's YAML (`symbol: id`), SentencePiece's .vocab (a symbol, a tab and a score) or a JSON map from symbols to ids.";
    throw new Refusal({ code: "invalid_vocabulary", message, file: file.name, line });
  };
  if (/\.(?:spm|model)$/.test(file.name)) refuse();
  const text = decodeFile(file, NO_LIMITS);
  const numbered = /^\s*\{\s*"/.test(text)
    ? (readJsonMap(text) ?? refuse())
    : [...linesOf(text)].flatMap(({ text, line }) => readLine(text, line) ?? refuse(line));
  return numbered.sort((a, b) => a[1] - b[1]).map(([symbol]) => symbol);
}

function readJsonMap(text: string): Numbered[] | undefined {
  try {
    return Object.entries(JsonMap.parse(JSON.parse(text)));
  } catch {
    return undefined;
  }
}

function readLine(text: string, line: number): Numbered[] | undefined {
  const piece = SENTENCEPIECE_LINE.exec(text);
  if (piece) return [[piece[1], line]];
  const entry = YAML_LINE.exec(text);
  if (!entry) return YAML_FILLER.test(text) ? [] : undefined;
  const [, doubleQuoted, singleQuoted, plain, id] = entry;
  const unescaped = doubleQuoted?.replace(YAML_ESCAPE, (_, x?: string, u?: string, long?: string, own?: string) => {
    return own ?? String.fromCodePoint(Number(`0x${x ?? u ?? long}`));
  });
  return [[unescaped ?? singleQuoted?.replaceAll("''", "'") ?? plain, Number(id)]];
}
