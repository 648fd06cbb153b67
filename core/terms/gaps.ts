import { countWhile } from "../base/binary-search.ts";
import type { Stretch } from "./stretch.ts";

/** A stretch of the reference and the stretch of the output that lies between the same two anchors. */
interface Gap {
  reference: Stretch;
  output: Stretch;
}

interface Chunk {
  inReference: number;
  inOutput: number;
  length: number;
}

const NO_CHUNK: Chunk = { inReference: 0, inOutput: 0, length: 0 };

/** Comparisons allowed for each token. Only text that repeats itself without end runs out, and keeps its wide gaps. */
const WORK_PER_TOKEN = 1000;

/**
 * Aligns two texts by their longest common chunk, then does the same on either side of it, and returns the gaps
 * around the masked tokens, which are `undefined` in the reference. Stretches with no mask are not aligned further.
 */
export function gapsAroundMasks(reference: readonly (string | undefined)[], output: readonly string[]): Gap[] {
  const places = Map.groupBy(output.keys(), (place): string | undefined => output[place]);
  let workLeft = WORK_PER_TOKEN * (reference.length + output.length);

  /** Of equally long chunks, the first in the reference, and then in the output. None is longer than `most`. */
  function longestChunk(gap: Gap, most: number): Chunk {
    let best = NO_CHUNK;
    // A longer chunk than the best cannot fit between two probes this far apart.
    for (let probe = gap.reference.from; probe < gap.reference.to && best.length < most; probe += best.length + 1) {
      const same = places.get(reference[probe]) ?? [];
      for (let index = countWhile(same, (place) => place < gap.output.from); same[index] < gap.output.to; index++) {
        const chunk = chunkThrough(probe, same[index] - probe, gap);
        if ((chunk.length - best.length || best.inReference - chunk.inReference) > 0) best = chunk;
        workLeft -= chunk.length;
        if (workLeft < 0) return NO_CHUNK;
      }
      workLeft--;
    }
    return best;
  }

  function chunkThrough(probe: number, shift: number, gap: Gap): Chunk {
    const first = Math.max(gap.reference.from, gap.output.from - shift);
    const end = Math.min(gap.reference.to, gap.output.to - shift);
    let from = probe;
    let to = probe + 1;
    while (from > first && reference[from - 1] === output[from - 1 + shift]) from--;
    while (to < end && reference[to] === output[to + shift]) to++;
    return { inReference: from, inOutput: from + shift, length: to - from };
  }

  const whole: Gap = { reference: { from: 0, to: reference.length }, output: { from: 0, to: output.length } };
  const open = [{ gap: whole, most: Infinity }];
  const gaps: Gap[] = [];
  for (const { gap, most } of open) {
    const mask = reference.indexOf(undefined, gap.reference.from);
    if (mask < 0 || mask >= gap.reference.to) continue;
    const chunk = longestChunk(gap, most);
    if (chunk === NO_CHUNK) gaps.push(gap);
    else for (const side of sidesOf(chunk, gap)) open.push({ gap: side, most: chunk.length });
  }
  return gaps;
}

function sidesOf({ inReference, inOutput, length }: Chunk, { reference, output }: Gap): Gap[] {
  return [
    { reference: { from: reference.from, to: inReference }, output: { from: output.from, to: inOutput } },
    { reference: { from: inReference + length, to: reference.to }, output: { from: inOutput + length, to: output.to } },
  ];
}
