/** Which paragraphs of a translation go with which of its source, as the terms in both show it. */
import { countWhile } from "../base/binary-search.ts";

/** A paragraph of the source, and one of the translation that goes with it. */
export interface Link {
  source: number;
  target: number;
}

/** The offset of each line that is not blank. */
export function paragraphStarts(text: string): number[] {
  return Array.from(text.matchAll(/\S[^\n]*/g), ({ index }) => index);
}

export function paragraphAt(starts: readonly number[], offset: number): number {
  return Math.max(0, countWhile(starts, (start) => start <= offset) - 1);
}

/** The most links that do not cross, in order. This is the longest increasing subsequence, by patience sorting. */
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

/** For each paragraph of the source and for its end, where its translation begins. Between links, it is interpolated. */
export function alignParagraphs(known: Link[], sources: number, targets: number): number[] {
  const links = [{ source: -1, target: -1 }, ...longestChain(known), { source: sources, target: targets }];
  return Array.from({ length: sources + 1 }, (_, paragraph) => {
    const next = countWhile(links, ({ source }) => source < paragraph);
    const [from, to] = [links[next - 1], links[next]];
    const share = (paragraph - from.source) / (to.source - from.source);
    return Math.max(0, Math.round(from.target + share * (to.target - from.target)));
  });
}
