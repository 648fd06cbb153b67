/**
 * Tells that translations do not stand beside their sources, and from where on. Two things show it in any language:
 * a translation is about as long as its source, and it keeps the source's numbers and names, the landmarks.
 *
 * Each explanation, such as "a line too early", gets a gain for each line: roughly the log of how much likelier the
 * line is under it than in its place. The stretch with the largest sum is reported, if that is beyond chance.
 *
 * A file with too few or too many lines is refused anyway, so `locateSlip` only gives a hint, by a simpler test.
 */
import { count } from "../../base/wording.ts";
import type { Reading } from "../files/reading.ts";
import type { FileSegment } from "./format.ts";
import type { Lengths } from "./length.ts";

/** The indices of the first and the last segment that are out of step. */
interface Misalignment {
  first: number;
  last: number;
  /** Each translation belongs to the source this many segments further on. It is left out for any other order. */
  offset?: number;
}

interface Stretch extends Misalignment {
  gain: number;
}

const LEAST_GAIN = 12;
/** Lengths alone must gain this much before the texts are read for landmarks. */
const DOUBTFUL_GAIN = 7;
/** A right translation's length has a misfit of about 0.7, and one in a random place has about 3. */
const MISFIT = { sorted: 0.6, fair: 1, doubtful: 1.5, undecided: 2, poor: 2.5, most: 4 };
const LANDMARK_GAIN = 3;
const NEAR_OFFSETS = [1, -1, 2, -2, 3, -3];
/** This many lines are enough to find where a stretch belongs. */
const PROBE = 30;
/** A stretch that reaches this far is said to go on to the end. */
const NEARLY_ALL = 0.95;

/** Warns of translations that are out of step. `entries` has one for each source. */
export function checkOrder(reading: Reading, entries: FileSegment[], sources: string[], lengths: Lengths): void {
  const texts = entries.map(({ text }) => text);
  const found = findMisalignment(texts, sources, lengths);
  if (!found) return;
  const { first, last, offset } = found;
  const unit = entries[first].line === first + 1 ? "line" : "segment";
  const end = last < NEARLY_ALL * entries.length - 1 ? ` to ${unit} ${last + 1}` : " on";
  const finding =
    offset === undefined
      ? "seem to be in another order than their sources"
      : `seem to stand ${count(Math.abs(offset), unit)} too ${offset > 0 ? "early" : "late"}`;
  const message = `From about ${unit} ${first + 1}${end}, the translations ${finding}. Each is scored against the segment in whose place it stands, so check that none was skipped, added or moved.`;
  reading.warn("misaligned", message);
}

/**
 * Marks the pairs of a corpus that are no translations of each other, going by their lengths: every stretch that misfits
 * as a whole, and any single pair that misfits as badly as can be.
 */
export function astrayPairs(lengths: Lengths): boolean[] {
  const fit = new LengthFit(lengths);
  const astray: boolean[] = new Array(fit.size).fill(false);
  const gainAt = (index: number): number => (astray[index] ? -Infinity : fit.misfit(index) - MISFIT.doubtful);
  for (let best = bestStretch(fit.size, gainAt); best.gain >= LEAST_GAIN; best = bestStretch(fit.size, gainAt)) {
    astray.fill(true, best.first, best.last + 1);
  }
  return astray.map((isAstray, index) => isAstray || fit.misfit(index) === MISFIT.most);
}

function findMisalignment(texts: string[], sources: string[], lengths: Lengths): Misalignment | undefined {
  if (sources.every((source) => source === "")) return undefined;
  const fit = new LengthFit(lengths);
  if (!fit.leavesDoubt()) return undefined;
  const explanations = explanationsOf(fit, homesOf(texts, sources));
  const { gain, ...best } = explanations.reduce((most, each) => (each.gain > most.gain ? each : most));
  return gain >= LEAST_GAIN ? best : undefined;
}

function explanationsOf(fit: LengthFit, homes: Map<number, number>): Stretch[] {
  const { size } = fit;
  /** Without a partner, any other source will do. */
  const landmarkGain = (index: number, partner = homes.get(index)): number => {
    const home = homes.get(index);
    if (home === index) return -LANDMARK_GAIN;
    return home !== undefined && home === partner ? LANDMARK_GAIN : 0;
  };
  // A system that loops or breaks off misfits its source too, so a line gains only by fitting its partner.
  const pairedGain = (index: number, partner: number, misfit = fit.misfit(index)): number =>
    Math.min(misfit, MISFIT.poor) - fit.misfit(index, partner) + landmarkGain(index, partner);
  const whole = (gainAt: (index: number) => number): Stretch => {
    const gain = Array.from({ length: size }, (_, index) => gainAt(index)).reduce((sum, each) => sum + each, 0);
    return { first: 0, last: size - 1, gain };
  };

  const shifts = NEAR_OFFSETS.map((offset) => ({
    ...bestStretch(size, (index) => pairedGain(index, index + offset)),
    offset,
  }));
  const reversed = whole((index) => pairedGain(index, size - 1 - index));
  const shuffled = whole((index) => fit.misfit(index) - MISFIT.doubtful + landmarkGain(index));
  const disordered = bestStretch(size, (index) => fit.misfit(index) - MISFIT.fair + landmarkGain(index));
  const astray = bestStretch(size, (index) => fit.misfit(index) - MISFIT.undecided + landmarkGain(index));
  // Some far place fits any short stretch by chance, so that place must also lack its own translations.
  const offset = fit.offsetOf(astray);
  const moved = bestStretch(size, (index) =>
    pairedGain(index, index + offset, Math.min(fit.misfit(index), fit.misfit(index + offset))),
  );
  // Where all lines are about as long, landmarks decide alone. A few always point astray, so each line costs a little.
  const byLandmarks = bestStretch(size, (index) => 1.5 * landmarkGain(index) - (homes.has(index) ? 2.5 : 0.05));
  return [
    ...shifts,
    reversed,
    { ...moved, offset, gain: moved.gain - Math.log(size) },
    byLandmarks,
    ...(fit.isReordering(astray) ? [astray] : []),
    // A shuffled file is judged by the gain of all its lines. They were not picked for their misfits, as a stretch's
    // are, so a smaller misfit counts. `disordered` only says where the disorder begins and ends.
    ...(fit.isReordering(shuffled) ? [{ ...disordered, gain: shuffled.gain }] : []),
  ];
}

/** Kadane's algorithm finds the run of indices whose gains have the largest sum. */
function bestStretch(size: number, gainAt: (index: number) => number): Stretch {
  let best: Stretch = { first: 0, last: 0, gain: 0 };
  let first = 0;
  let gain = 0;
  for (let last = 0; last < size; last++) {
    if (gain <= 0) first = last;
    gain = Math.max(gain, 0) + gainAt(last);
    if (gain > best.gain) best = { first, last, gain };
  }
  return best;
}

/** Says how well any translation's length fits any source's. */
class LengthFit {
  readonly size: number;
  /** These are the logs of the lengths. */
  readonly #ours: Float64Array;
  readonly #theirs: Float64Array;
  /** This is the log of the usual ratio, since some languages are wordier than others. */
  readonly #ratio: number;
  /** For each translation, the usual difference from that ratio, which is larger for a short text. */
  readonly #usual: Float64Array;

  constructor({ translations, sources }: Lengths) {
    const size = sources.length;
    this.size = size;
    [this.#ours, this.#theirs, this.#usual] = [0, 1, 2].map(() => new Float64Array(size));
    for (let index = 0; index < size; index++) {
      if (translations[index] === 0 || sources[index] === 0) continue;
      this.#ours[index] = Math.log(1 + translations[index]);
      this.#theirs[index] = Math.log(1 + sources[index]);
      this.#usual[index] = 0.08 + 0.6 / Math.sqrt(translations[index]);
    }
    // The shortest is compared with the shortest, and so on, which gives the same ratio in any order.
    const [ratios, theirs] = [this.#ours.toSorted(), this.#theirs.toSorted()];
    for (let rank = 0; rank < size; rank++) ratios[rank] -= theirs[rank];
    const filled = ratios.subarray(theirs.lastIndexOf(0) + 1).sort();
    this.#ratio = filled[filled.length >> 1] ?? 0;
  }

  /** Gives the difference in length, in units of the usual one. A pair with an empty text says nothing either way. */
  misfit(translation: number, source = translation): number {
    if (source < 0 || source >= this.size || translation < 0 || translation >= this.size) return MISFIT.undecided;
    if (this.#ours[translation] === 0 || this.#theirs[source] === 0) return MISFIT.undecided;
    const difference = Math.abs(this.#ours[translation] - this.#theirs[source] - this.#ratio);
    return Math.min(difference / this.#usual[translation], MISFIT.most);
  }

  /**
   * This is the cheap first test. Lengths leave doubt where some misfit or fit a neighbour better, and where they
   * would fit in any order. It runs on every output, so it does the work of `bestStretch` three times in one loop.
   */
  leavesDoubt(): boolean {
    let [astray, early, late, lead] = [0, 0, 0, 0];
    for (let index = 0; index < this.size; index++) {
      const own = this.misfit(index);
      const next = this.misfit(index, index + 1);
      astray = Math.max(0, astray + own - MISFIT.doubtful);
      early = Math.max(0, early + own - next);
      late = Math.max(0, late + own - this.misfit(index, index - 1));
      if (Math.max(astray, early, late) >= DOUBTFUL_GAIN) return true;
      lead += next - own;
    }
    return lead < this.size / 2;
  }

  /** Finds the offset at which the start of a stretch fits best. */
  offsetOf({ first, last }: Stretch): number {
    const end = Math.min(last + 1, first + PROBE);
    let best = { offset: 0, misfit: Infinity };
    for (let offset = -first; end + offset <= this.size; offset++) {
      let misfit = 0;
      for (let index = first; index < end && misfit < best.misfit; index++)
        misfit += this.misfit(index, index + offset);
      if (misfit < best.misfit) best = { offset, misfit };
    }
    return best.offset;
  }

  /** Whether a stretch has the right lengths in the wrong order, unlike one that is just badly translated. */
  isReordering({ first, last }: Stretch): boolean {
    const indices = Array.from({ length: last + 1 - first }, (_, index) => first + index);
    const [ours, theirs] = [this.#ours, this.#theirs].map((logs) => indices.toSorted((a, b) => logs[a] - logs[b]));
    return (
      ours.reduce((sum, index, rank) => sum + this.misfit(index, theirs[rank]), 0) < MISFIT.sorted * indices.length
    );
  }
}

/** A landmark is a number, or the start of a word, which names and borrowed words keep in another language. */
const LANDMARK = /\d[\d.,]*\d|(?<![a-zß-ԯ])[a-zß-ԯ]{4,6}/g;
/** Of longer texts, only the start of each segment is read, which bounds the time and the memory. */
const MOST_READ = 300_000;
const SEVERAL = -1;

/**
 * Gives the source that each translation's landmarks point to, where they do. A landmark counts if it stands in just
 * one source and in just one translation.
 */
function homesOf(texts: string[], sources: string[]): Map<number, number> {
  const longer = Math.max(...[texts, sources].map((all) => all.reduce((sum, { length }) => sum + length, 0)));
  const [ours, theirs] = [texts, sources].map((all) => placesOfLandmarks(all, MOST_READ / longer));
  const votes = new Map<number, Map<number, number>>();
  for (const [landmark, index] of ours) {
    const home = theirs.get(landmark) ?? SEVERAL;
    if (index === SEVERAL || home === SEVERAL) continue;
    // A translation's own source comes first, and so wins a tie.
    const own = votes.get(index) ?? new Map([[index, 0]]);
    votes.set(index, own.set(home, (own.get(home) ?? 0) + 1));
  }
  return new Map(
    Array.from(votes, ([index, own]) => [index, [...own].reduce((most, each) => (each[1] > most[1] ? each : most))[0]]),
  );
}

function placesOfLandmarks(texts: string[], share: number): Map<string, number> {
  const places = new Map<string, number>();
  texts.forEach((text, index) => {
    const start = text.slice(0, Math.ceil(share * text.length)).toLowerCase();
    for (const written of start.match(LANDMARK) ?? []) {
      // Languages differ in how they write 1,200.5.
      const landmark = written < "a" ? written.replace(/[.,]/g, "") : written;
      places.set(landmark, (places.get(landmark) ?? index) === index ? index : SEVERAL);
    }
  });
  return places;
}

/** This is a sum of |log length ratio|, about what a handful of sentences gives if they are plainly out of step. */
const LEAST_SLIP_GAIN = 3;

/**
 * Finds the index from which translations are out of step with their sources, when there are too few or too many.
 * A translation is about as long as its source, so from the slip on, lengths agree better when the two lists are
 * lined up at their ends than at their starts. It gives nothing unless they agree far better.
 */
export function locateSlip(translations: string[], sources: string[]): number | undefined {
  if (sources.every((source) => source === "")) return undefined;
  const shared = Math.min(translations.length, sources.length);
  const [ours, theirs] = [logLengths(translations), logLengths(sources)];
  let best: { index: number; gain: number } | undefined;
  let fromStart = 0;
  let fromEnd = 0;
  for (let back = 1; back <= shared; back++) {
    const index = shared - back;
    fromStart += Math.abs(ours[index] - theirs[index]);
    fromEnd += Math.abs(ours[ours.length - back] - theirs[theirs.length - back]);
    const gain = fromStart - fromEnd;
    if (gain > (best?.gain ?? LEAST_SLIP_GAIN) && fromEnd < fromStart / 2) best = { index, gain };
  }
  return best?.index;
}

/** Gives the logs of the lengths minus their mean, since some languages are wordier than others. */
function logLengths(texts: string[]): number[] {
  const logs = texts.map((text) => Math.log1p(text.length));
  const mean = logs.reduce((sum, log) => sum + log, 0) / logs.length;
  return logs.map((log) => log - mean);
}
