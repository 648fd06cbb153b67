import type { Stretch } from "./stretch.ts";

/** A stretch of the reference and the stretch of the output that lies between the same two anchors. */
export interface Gap {
  reference: Stretch;
  output: Stretch;
}

/** Comparisons allowed for each token. Real text needs a few dozen; only text that repeats itself runs out. */
const WORK_PER_TOKEN = 300;

/**
 * Aligns two texts by their longest common chunk, then does the same on either side of it, and returns the gaps
 * around the masked tokens, which are `undefined` in the reference. Stretches with no mask are not aligned further.
 */
export function gapsAroundMasks(reference: readonly (string | undefined)[], output: readonly string[]): Gap[] {
  const budget = { left: WORK_PER_TOKEN * (reference.length + output.length) };
  const open: Gap[] = [{ reference: { from: 0, to: reference.length }, output: { from: 0, to: output.length } }];
  const gaps: Gap[] = [];
  for (let gap = open.pop(); gap; gap = open.pop()) {
    if (!reference.slice(gap.reference.from, gap.reference.to).includes(undefined)) continue;
    const { inReference, inOutput, length } = longestCommonChunk(reference, output, gap, budget);
    if (length === 0) gaps.push(gap);
    else {
      open.push(
        { reference: { ...gap.reference, to: inReference }, output: { ...gap.output, to: inOutput } },
        {
          reference: { ...gap.reference, from: inReference + length },
          output: { ...gap.output, from: inOutput + length },
        },
      );
    }
  }
  return gaps;
}

interface Chunk {
  inReference: number;
  inOutput: number;
  length: number;
}

/** Of equally long chunks, the first in the reference, and then in the output. It is empty once the budget is spent. */
function longestCommonChunk(
  reference: readonly (string | undefined)[],
  output: readonly string[],
  { reference: ours, output: theirs }: Gap,
  budget: { left: number },
): Chunk {
  const none: Chunk = { inReference: 0, inOutput: 0, length: 0 };
  if (budget.left < 0) return none;
  budget.left -= ours.to - ours.from + theirs.to - theirs.from;
  const places = placesOf(output, theirs);
  let best = none;
  // A longer chunk than the best cannot fit between two probes this far apart.
  for (let probe = ours.from; probe < ours.to; probe += best.length + 1) {
    for (const place of places.get(reference[probe]) ?? []) {
      const shift = place - probe;
      const [first, last] = [Math.max(ours.from, theirs.from - shift), Math.min(ours.to, theirs.to - shift)];
      let [from, to] = [probe, probe + 1];
      while (from > first && reference[from - 1] === output[from - 1 + shift]) from--;
      while (to < last && reference[to] === output[to + shift]) to++;
      if (to - from > best.length || (to - from === best.length && from < best.inReference)) {
        best = { inReference: from, inOutput: from + shift, length: to - from };
      }
      budget.left -= to - from;
      if (budget.left < 0) return none;
    }
  }
  return best;
}

function placesOf(stems: readonly string[], { from, to }: Stretch): Map<string | undefined, number[]> {
  const places = new Map<string | undefined, number[]>();
  for (let place = from; place < to; place++) {
    const earlier = places.get(stems[place]);
    if (earlier) earlier.push(place);
    else places.set(stems[place], [place]);
  }
  return places;
}
