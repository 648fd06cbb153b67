/** Links between words: from the two directions of our own aligner, or from another aligner in Pharaoh format. */
import { splitOnWhiteSpace } from "../language/white-space.ts";
import type { Word } from "./words.ts";

/** A link holds the positions of a source word and a target word that are aligned, counted from 0. */
export type Link = [source: number, target: number];

// biome-ignore format: the four sides, then the four corners
const NEIGHBOURS = [[-1, 0], [0, -1], [1, 0], [0, 1], [-1, -1], [-1, 1], [1, -1], [1, 1]];

/**
 * Joins two directions by Koehn's grow-diag-final-and. It starts from the links that both have, and grows into
 * neighbouring links of either that reach an unaligned word. Last come the links of either between two unaligned words.
 * `sourceOf` has each target word's source position, `targetOf` the reverse, and -1 means none.
 */
export function growDiagFinalAnd(sourceOf: Int32Array, targetOf: Int32Array): Link[] {
  const links: Link[] = [];
  const sourceAligned = new Uint8Array(targetOf.length);
  const targetAligned = new Uint8Array(sourceOf.length);
  const add = (i: number, j: number): void => {
    links.push([i, j]);
    sourceAligned[i] = 1;
    targetAligned[j] = 1;
  };
  const addIfBothFree = (i: number, j: number): void => {
    if (i >= 0 && j >= 0 && !sourceAligned[i] && !targetAligned[j]) add(i, j);
  };

  for (const [i, j] of targetOf.entries()) if (j >= 0 && sourceOf[j] === i) add(i, j);
  // The loop also reaches the links that it adds.
  for (const [source, target] of links) {
    for (const step of NEIGHBOURS) {
      const i = source + step[0];
      const j = target + step[1];
      if (i < 0 || j < 0 || i >= targetOf.length || j >= sourceOf.length) continue;
      if ((sourceOf[j] === i || targetOf[i] === j) && !(sourceAligned[i] && targetAligned[j])) add(i, j);
    }
  }
  for (const [j, i] of sourceOf.entries()) addIfBothFree(i, j);
  for (const [i, j] of targetOf.entries()) addIfBothFree(i, j);
  return links.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
}

/** Reads one link in Pharaoh format, such as `0-2`. Its numbers count a text's white-space tokens. */
export function parsePharaohLink(text: string): Link | undefined {
  const found = /^(\d+)-(\d+)$/.exec(text);
  return found ? [Number(found[1]), Number(found[2])] : undefined;
}

interface SplitText {
  text: string;
  words: Word[];
}

/** A link between two white-space tokens links every word in the one to every word in the other. */
export function linksBetweenWords(tokenLinks: Link[], source: SplitText, target: SplitText): Link[] {
  const [inSource, inTarget] = [source, target].map(wordsByToken);
  return tokenLinks.flatMap(([i, j]) => inSource[i].flatMap((from) => inTarget[j].map((to): Link => [from, to])));
}

function wordsByToken({ text, words }: SplitText): number[][] {
  let end = 0;
  let next = 0;
  return splitOnWhiteSpace(text).map((token) => {
    end = text.indexOf(token, end) + token.length;
    const inside: number[] = [];
    while (next < words.length && words[next].start < end) inside.push(next++);
    return inside;
  });
}
