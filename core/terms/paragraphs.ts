/**
 * In a segment of many paragraphs, a term is due in many places, and each place must be judged by its own translation.
 * So an occurrence first takes a match in the paragraph that translates its own, then one nearby, and last any that is
 * left. The later rounds keep an output that splits, joins or reorders paragraphs from losing by it.
 */
import { countWhile } from "../base/binary-search.ts";
import type { Token } from "../language/language.ts";
import { assign, bestFirst, type Candidate, type MayOverlap } from "./assignment.ts";
import { overlap } from "./stretch.ts";

/** For each round, how many paragraphs away a match may stand. */
const REACHES = [0, 2, Infinity];

/** Where a segment's occurrences stand in its source. */
export interface SourceParagraphs {
  count: number;
  /** The paragraph of each occurrence, where the annotation says. */
  ofOccurrence: (number | undefined)[];
}

export function assignByParagraph<Chosen extends Candidate>(
  candidates: readonly (readonly Chosen[])[],
  mayOverlap: MayOverlap,
  source: SourceParagraphs,
  { text, tokens }: { text: string; tokens: readonly Token[] },
): (Chosen | undefined)[] {
  const starts = paragraphStarts(text);
  const paragraphOf = ({ from }: Candidate): number => paragraphAt(starts, tokens[Math.floor(from)].start);
  const groups = Array.from(
    Map.groupBy(candidates.keys(), (occurrence) => candidates[occurrence]),
    ([list, occurrences]) => ({ occurrences, hits: list.toSorted((a, b) => a.from - b.from) }),
  );
  const isOutermost = outermostAmong(groups.flatMap(({ hits }) => hits));
  // Where a term stands by itself as often as it is due, its matches show which paragraphs go together.
  const links = groups.flatMap(({ occurrences, hits: all }) => {
    const hits = all.filter(isOutermost);
    const places = occurrences.flatMap((occurrence) => source.ofOccurrence[occurrence] ?? []).sort((a, b) => a - b);
    return places.length === hits.length
      ? hits.map((hit, at) => ({ source: places[at], target: paragraphOf(hit) }))
      : [];
  });
  const firsts = alignParagraphs(links, source.count, starts.length);

  const chosen: (Chosen | undefined)[] = candidates.map(() => undefined);
  const takenByToken = new Map<number, Chosen[]>();
  const isFree = (hit: Chosen): boolean =>
    tokensOf(hit).every((token) => !takenByToken.get(token)?.some((other) => overlap(hit, other)));
  for (const reach of REACHES) {
    const offered = Array<Chosen[]>(candidates.length).fill([]);
    for (const { occurrences, hits } of groups) {
      const waiting = occurrences.filter((occurrence) => !chosen[occurrence]);
      const free = waiting.length > 0 ? hits.filter(isFree) : [];
      if (free.length === 0) continue;
      const hitsBefore = (paragraph: number): number => countWhile(free, (hit) => paragraphOf(hit) < paragraph);
      // Occurrences with the same hits must share one list, which is how `assign` knows that they are alike.
      const lists = new Map<number, Chosen[]>();
      for (const occurrence of waiting) {
        const own = source.ofOccurrence[occurrence];
        if (own === undefined && reach < Infinity) continue;
        const [first, next] = [firsts[own ?? 0], firsts[(own ?? 0) + 1]];
        const [from, to] = [hitsBefore(first - reach), hitsBefore(Math.max(first + 1, next) + reach)];
        const range = from * (free.length + 1) + to;
        offered[occurrence] = lists.get(range) ?? free.slice(from, to).sort(bestFirst);
        lists.set(range, offered[occurrence]);
      }
    }
    for (const [occurrence, match] of assign(offered, mayOverlap).entries()) {
      if (!match) continue;
      chosen[occurrence] = match;
      for (const token of tokensOf(match)) takenByToken.set(token, [...(takenByToken.get(token) ?? []), match]);
    }
  }
  return chosen;
}

/** Tests whether a hit is the longest at the token where it begins. */
function outermostAmong(hits: readonly Candidate[]): (hit: Candidate) => boolean {
  const longest = new Map<number, number>();
  for (const hit of hits) {
    for (const token of tokensOf(hit)) longest.set(token, Math.max(longest.get(token) ?? 0, hit.to - hit.from));
  }
  return ({ from, to }) => longest.get(Math.floor(from)) === to - from;
}

function tokensOf({ from, to }: Candidate): number[] {
  const tokens: number[] = [];
  for (let token = Math.floor(from); token < to; token++) tokens.push(token);
  return tokens;
}

/** A paragraph of the source, and one of the translation that goes with it. */
export interface Link {
  source: number;
  target: number;
}

/** Gives the offset of each line that is not blank. */
export function paragraphStarts(text: string): number[] {
  return Array.from(text.matchAll(/\S[^\n]*/g), ({ index }) => index);
}

export function paragraphAt(starts: readonly number[], offset: number): number {
  return Math.max(0, countWhile(starts, (start) => start <= offset) - 1);
}

/** Picks the most links that do not cross, in order. This is the longest increasing subsequence, by patience sorting. */
function longestChain(links: Link[]): Link[] {
  const ends: Link[] = [];
  const before = new Map<Link, Link | undefined>();
  for (const link of links.toSorted((a, b) => a.source - b.source || a.target - b.target)) {
    const length = countWhile(ends, ({ target }) => target <= link.target);
    before.set(link, ends[length - 1]);
    ends[length] = link;
  }
  const chain: Link[] = [];
  for (let link = ends.at(-1); link; link = before.get(link)) chain.push(link);
  return chain.reverse();
}

/** Gives the first paragraph of the translation of each source paragraph, and of the end. Gaps are interpolated. */
export function alignParagraphs(known: Link[], sources: number, targets: number): number[] {
  const links = [{ source: -1, target: -1 }, ...longestChain(known), { source: sources, target: targets }];
  return Array.from({ length: sources + 1 }, (_, paragraph) => {
    const next = countWhile(links, ({ source }) => source < paragraph);
    const [from, to] = [links[next - 1], links[next]];
    const share = (paragraph - from.source) / (to.source - from.source);
    return Math.max(0, Math.round(from.target + share * (to.target - from.target)));
  });
}
