import { countWhile } from "../base/binary-search.ts";
import type { Span } from "../base/test-set.ts";
import type { Token } from "../language/language.ts";

/** A stretch of a text, counted in tokens, with `to` exclusive. Fractions mark a part of a word. */
export interface Stretch {
  from: number;
  to: number;
}

export function overlap(a: Stretch, b: Stretch): boolean {
  return a.from < b.to && b.from < a.to;
}

export function covers(outer: Stretch, inner: Stretch): boolean {
  return outer.from <= inner.from && inner.to <= outer.to;
}

/** Makes a function that gives those of the stretches that cover another, without going through them all. */
export function coverersAmong<Each extends Stretch>(stretches: readonly Each[]): (inner: Stretch) => Each[] {
  const byToken = new Map<number, Each[]>();
  for (const stretch of stretches) {
    for (let token = Math.floor(stretch.from); token < stretch.to; token++) {
      byToken.set(token, [...(byToken.get(token) ?? []), stretch]);
    }
  }
  return (inner) => byToken.get(Math.floor(inner.from))?.filter((outer) => covers(outer, inner)) ?? [];
}

/** Widens a stretch to whole tokens. */
export function wholeTokens({ from, to }: Stretch): Stretch {
  return { from: Math.floor(from), to: Math.ceil(to) };
}

/** Where the tokens that a stretch touches stand in the original text. */
export function spanOf(stretch: Stretch, tokens: readonly Token[]): Span {
  const { from, to } = wholeTokens(stretch);
  return [tokens[from].start, tokens[to - 1].end];
}

/** The stretch that an annotation tags, unless it holds no token. */
export function stretchOf([start, end]: Span, tokens: readonly Token[]): Stretch | undefined {
  const first = countWhile(tokens, (token) => token.end <= start);
  const last = countWhile(tokens, (token) => token.start < end) - 1;
  if (first > last || start >= end) return undefined;
  return { from: first + shareBefore(start, tokens[first]), to: last + shareBefore(end, tokens[last]) };
}

function shareBefore(offset: number, { start, end }: Token): number {
  return Math.min(Math.max((offset - start) / (end - start), 0), 1);
}
