import type { Link } from "../alignment/symmetrise.ts";
import { linesOf } from "../formats/containers/lines.ts";
import type { Reading } from "../formats/reading.ts";
import { count, quote } from "../formats/wording.ts";
import type { Languages } from "../language/language.ts";
import { splitOnWhiteSpace } from "../language/white-space.ts";
import { type AlignerOptions, isTooLong, type SentencePair } from "./aligned-phrases.ts";
import { type PhrasePair, phrasePairs } from "./phrase-pairs.ts";
import { type Word, wordSplitter } from "./words.ts";

const LINK = /^(\d+)-(\d+)$/;

/** Reads a line such as `0-0 1-2` for each pair. The numbers count the texts' white-space tokens from 0. */
export function readPharaoh(reading: Reading, pairs: readonly SentencePair[]): Link[][] {
  const lines = Array.from(linesOf(reading.text));
  // Blank lines at the end of the text are no sentence pairs, but an aligner answers them too.
  while (lines.length > pairs.length && !lines[lines.length - 1].text.trim()) lines.pop();
  if (lines.length !== pairs.length) {
    const message = `The file has ${count(lines.length, "line")}, but the text has ${count(pairs.length, "sentence pair")}. Give a line for each pair, and an empty one where nothing is aligned.`;
    reading.refuse("segment_count", message);
  }
  const links = lines.map(({ text, line }) => readLine(reading, text, line, pairs[line - 1]));
  reading.refuseIfReported();
  return links;
}

function readLine(reading: Reading, text: string, line: number, pair: SentencePair): Link[] {
  const [sources, targets] = [pair.source, pair.target].map((side) => splitOnWhiteSpace(side).length);
  const links: Link[] = [];
  for (const item of splitOnWhiteSpace(text)) {
    const [i, j] = LINK.exec(item)?.slice(1).map(Number) ?? [];
    if (i < sources && j < targets) {
      links.push([i, j]);
      continue;
    }
    const message =
      i === undefined
        ? `${quote(item)} is not a link. Write a source index, a hyphen and a target index, such as 0-2.`
        : `The link ${quote(item)} is out of range: the source has ${count(sources, "token")} and the target ${targets}. Count from 0 at white space, with the source first, and give the same text that was aligned.`;
    reading.report("invalid_alignment", message, line);
    break;
  }
  return links;
}

/** A link between two white-space tokens links every word in the one to every word in the other. */
export function alignerOfLinks(
  links: Link[][],
  languages: Languages,
  { mostWords, onTooLong }: AlignerOptions,
): (pair: SentencePair, index: number) => PhrasePair[] {
  const [splitSource, splitTarget] = [languages.source, languages.target].map(wordSplitter);
  return (pair, index) => {
    const [source, target] = [splitSource(pair.source), splitTarget(pair.target)];
    if (isTooLong(source, target)) {
      onTooLong?.(index);
      return [];
    }
    const [inSource, inTarget] = [wordsByToken(pair.source, source), wordsByToken(pair.target, target)];
    const wordLinks = links[index].flatMap(([i, j]) =>
      inSource[i].flatMap((from) => inTarget[j].map((to): Link => [from, to])),
    );
    return phrasePairs(source, target, wordLinks, mostWords);
  };
}

function wordsByToken(text: string, words: Word[]): number[][] {
  let end = 0;
  let next = 0;
  return splitOnWhiteSpace(text).map((token) => {
    end = text.indexOf(token, end) + token.length;
    const inside: number[] = [];
    while (next < words.length && words[next].start < end) inside.push(next++);
    return inside;
  });
}
