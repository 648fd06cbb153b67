/** Soft constraints: a source in which each term is tagged with the translation that a model should use for it. */

import { type Problem, Refusal } from "../../base/refusal.ts";
import type { HandoutTerm, Span } from "../../base/test-set.ts";
import { quote } from "../../base/wording.ts";
import { foldedKey } from "../../language/language.ts";
import { type FoundTerm, Glossary } from "../../terms/glossary.ts";
import type { Matcher } from "../../terms/matcher.ts";
import { hasTargets } from "../../terms/rules.ts";
import type { Reading } from "../files/reading.ts";
import type { FileSegment, FullSource, Tag } from "../segments/format.ts";

/** What stands before a source term, between it and its target, and after the target. */
export type Tags = readonly [termStart: string, termEnd: string, transEnd: string];

export const DEFAULT_TAGS: Tags = ["<term_start>", "<term_end>", "<trans_end>"];

const TAG = /^[^\s\p{Cc}]{1,50}$/u;

/** A stretch of a source, and the translation that a model is asked to use for it. */
export interface Constraint {
  span: Span;
  target: string;
}

/** Reads three tags with spaces between them. */
export function parseTags(text: string): Tags {
  const tags = text.trim().split(/\s+/);
  if (tags.length !== 3 || !tags.every((tag) => TAG.test(tag))) {
    const message = `Give three tags of up to 50 characters, with spaces between them, such as "${DEFAULT_TAGS.join(" ")}".`;
    throw new Refusal({ code: "invalid_tags", message });
  }
  if (tags.some((tag, index) => tags.toSpliced(index, 1).some((other) => other.includes(tag)))) {
    const message = "The three tags must differ, and none may be a part of another.";
    throw new Refusal({ code: "invalid_tags", message });
  }
  return [tags[0], tags[1], tags[2]];
}

/** Refuses a text that holds a tag already, since nobody could tell it from an added one. `what` begins the message. */
export function requireNoTag(text: string, tags: Tags, what: string, place?: Pick<Problem, "file" | "line">): void {
  const held = tags.find((tag) => text.includes(tag));
  if (held === undefined) return;
  const message = `${what} holds the tag ${quote(held)} already. Choose other tags (--tags).`;
  throw new Refusal({ code: "tag_in_text", message, ...place });
}

/** Keeps each constraint that overlaps no earlier one that was kept. */
export function withoutOverlaps<Placed extends { span: Span }>(constraints: readonly Placed[]): Placed[] {
  const kept: Placed[] = [];
  const taken = new Uint8Array(constraints.reduce((end, { span }) => Math.max(end, span[1]), 0));
  for (const constraint of constraints) {
    if (taken.subarray(...constraint.span).includes(1)) continue;
    taken.fill(1, ...constraint.span);
    kept.push(constraint);
  }
  return kept;
}

/**
 * The constraints must not overlap. No space is added outside the tags: it could not be told from the source's own,
 * and the source would be lost wherever a term touches punctuation or stands in Chinese or Japanese.
 */
export function withTags(source: string, constraints: readonly Constraint[], tags: Tags): string {
  const [termStart, termEnd, transEnd] = tags;
  let tagged = "";
  let done = 0;
  for (const { span, target } of constraints.toSorted((a, b) => a.span[0] - b.span[0])) {
    requireNoTag(target, tags, `The target ${quote(target)}`);
    const parts = [termStart, source.slice(...span), termEnd, target.replace(/[\s\u0085]+/g, " "), transEnd];
    tagged += source.slice(done, span[0]) + parts.join(" ");
    done = span[1];
  }
  return tagged + source.slice(done);
}

export function hasTermTags({ text }: Reading, tags = DEFAULT_TAGS): boolean {
  return tags.every((tag) => text.includes(tag));
}

/** Undoes `withTags`: gives the bare source, and the terms that were tagged in it. */
export function withoutTermTags(
  reading: Reading,
  entry: FileSegment,
  [termStart, termEnd, transEnd] = DEFAULT_TAGS,
): FileSegment {
  const [before, ...pieces] = entry.text.split(termStart);
  const tags: Tag[] = [];
  let text = before;
  for (const piece of pieces) {
    const [middle, end] = [piece.indexOf(termEnd), piece.indexOf(transEnd)];
    const [source, target] = [piece.slice(0, middle).trim(), piece.slice(middle + termEnd.length, end).trim()];
    if (middle < 0 || end < middle || !source || !target) {
      const message = `A term's tags are incomplete. Write it as "${termStart} term ${termEnd} translation ${transEnd}".`;
      reading.refuse("invalid_term", message, entry.line);
    }
    reading.tally("termForms", 1, entry.line);
    tags.push({ source, targets: [target], span: [text.length, text.length + source.length] });
    text += source + piece.slice(end + transEnd.length);
  }
  return { ...entry, text, tags: [...(entry.tags ?? []), ...tags] };
}

/** Tags each segment's hand-out in its source. The terms are looked for anew, since an annotation's place is hidden. */
export function tagHandout(fullSource: FullSource, handout: HandoutTerm[][], matcher: Matcher, tags: Tags): FullSource {
  const segments = fullSource.segments.map((segment, index) => {
    requireNoTag(segment.source, tags, `Segment ${index + 1}`);
    return {
      ...segment,
      source: withTags(segment.source, constraintsIn(handout[index], segment.source, matcher), tags),
    };
  });
  return { ...fullSource, segments };
}

/** A term that is handed out several times gives its targets to its places in turn. */
function constraintsIn(terms: HandoutTerm[], source: string, matcher: Matcher): Constraint[] {
  const keyOf = (term: HandoutTerm): string => foldedKey(term.source, matcher.language.code);
  const waiting = Map.groupBy(terms, keyOf);
  return withoutOverlaps(
    wholeWordTerms(new Glossary(terms, matcher), source, matcher).map((found) => ({
      span: found.sourceSpan,
      target: (waiting.get(keyOf(found))?.shift() ?? found).targets[0],
    })),
  );
}

/** A glossary's terms in a text, but for those that are only a part of a compound, which tags would cut in two. */
export function wholeWordTerms(glossary: Glossary, text: string, matcher: Matcher): FoundTerm[] {
  const found = glossary.findIn(text).filter(hasTargets);
  if (found.length === 0) return found;
  const tokens = matcher.tokenize(text);
  const [starts, ends] = [new Set(tokens.map(({ start }) => start)), new Set(tokens.map(({ end }) => end))];
  return found.filter(({ sourceSpan }) => starts.has(sourceSpan[0]) && ends.has(sourceSpan[1]));
}
