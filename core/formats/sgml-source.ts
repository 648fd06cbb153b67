import { escapeUTF8 } from "entities/escape";
import type { Condition, HandoutTerm, Source, Span } from "../test-set.ts";
import { joinLines } from "./lines.ts";

const WORD_BEFORE = /[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\p{N}]$/u;
const WORD_REST = /^[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\p{M}]*/u;

export function writeSgmlSource({ langs, segments }: Source, { handout }: Condition): string {
  const lines = [`<srcset setid="termboard" srclang="${langs.source}" trglang="${langs.target}">`];
  segments.forEach(({ id, doc, source }, index) => {
    if (doc !== segments[index - 1]?.doc) lines.push(`<doc docid="${encode(doc)}" origlang="${langs.source}">`, "<p>");
    lines.push(`<seg id="${encode(id)}">${tagTerms(source, handout[index])}</seg>`);
    if (doc !== segments[index + 1]?.doc) lines.push("</p>", "</doc>");
  });
  lines.push("</srcset>");
  return joinLines(lines);
}

/** A hand-out has no spans, so each term is looked for. One that is not found follows the text, as an empty tag. */
function tagTerms(source: string, terms: HandoutTerm[]): string {
  const spans = placeTerms(source, terms);
  const placed = terms.map((term, index) => ({ term, span: spans.get(index) ?? [source.length, source.length] }));
  let tagged = "";
  let position = 0;
  for (const { term, span } of placed.sort((a, b) => a.span[0] - b.span[0])) {
    const targets = term.targets.map((target) => encode(target).replaceAll("|", "&#124;")).join("|");
    tagged += encode(source.slice(position, span[0]));
    tagged += `<term src="${encode(term.source)}" tgt="${targets}">${encode(source.slice(span[0], span[1]))}</term>`;
    position = span[1];
  }
  return tagged + encode(source.slice(position));
}

/** Longer terms choose first. A term starts where a word starts, and takes in that word's ending. */
function placeTerms(source: string, terms: HandoutTerm[]): Map<number, Span> {
  const spans = new Map<number, Span>();
  const taken = new Uint8Array(source.length);
  const searchFrom = new Map<string, number>();
  const text = lowerInPlace(source);
  for (const [index, term] of [...terms.entries()].sort(([, a], [, b]) => b.source.length - a.source.length)) {
    const sought = lowerInPlace(term.source);
    let start = text.indexOf(sought, searchFrom.get(sought));
    for (; start !== -1; start = text.indexOf(sought, start + 1)) {
      if (taken[start] || (WORD_BEFORE.test(text[start - 1] ?? "") && WORD_BEFORE.test(sought[0]))) continue;
      const stemEnd = start + sought.length;
      const ending = WORD_BEFORE.test(sought.slice(-1)) ? WORD_REST.exec(text.slice(stemEnd))?.[0] : "";
      const end = stemEnd + (ending?.length ?? 0);
      if (taken.subarray(start, end).includes(1)) continue;
      taken.fill(1, start, end);
      spans.set(index, [start, end]);
      break;
    }
    searchFrom.set(sought, start === -1 ? text.length : start + 1);
  }
  return spans;
}

/** Lower case with every offset kept: only İ would grow. */
function lowerInPlace(text: string): string {
  return text.replaceAll("İ", "i").toLowerCase();
}

/** Line breaks are escaped too, so that each segment keeps to one line. */
function encode(text: string): string {
  return escapeUTF8(text).replace(/[\n\r]/g, (character) => `&#${character.charCodeAt(0)};`);
}
