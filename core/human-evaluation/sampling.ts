/**
 * Chooses what raters see. Many whole outputs would not fit in memory, so a survey is shown them one at a time, and
 * notes for each segment or passage whether a comparison could conceal its terms.
 *
 * A place that fails for one system is compared for none. Otherwise that system would be compared only where it keeps
 * close to the reference, and the systems' scores would rest on different texts.
 */
import type { JudgedOutput } from "../analysis/corpus.ts";
import { type MarkedSegment, type MarkedText, markOutput } from "../analysis/marked-segment.ts";
import type { Steps } from "../base/steps.ts";
import { rightOrWrong } from "../metrics/renderings.ts";
import { canConceal } from "./conceal.ts";
import { type Design, shuffled } from "./items.ts";
import { cutterOf, type Passage, passagesOf } from "./passages.ts";
import type { SampledSegment, Sampling } from "./sample.ts";

export interface Drawing extends Design {
  sampling: Sampling;
  segments: number;
}

/** A whole segment, or a passage of a document. */
export interface Place {
  /** An index into the test set's segments. */
  segment: number;
  part?: { document: MarkedSegment; passage: Passage };
  /** The systems whose terms cannot be concealed here, in the order in which they were added. */
  exposed: number[];
  /** The distinct ways in which the systems render a passage's terms. */
  renderings: Set<string>;
}

/** A system counts as beyond comparing where it is exposed in this share of the places that have a term. */
const NEARLY_ALWAYS = 0.9;
const ENOUGH_TO_TELL = 10;

export class Survey {
  readonly #drawing: Drawing;
  /** For each segment, in the order of the draw. */
  readonly #places: Place[][];
  #systems = 0;

  /** `segments` are in the order of the draw. Those among `documents`, which have no outputs, are cut into passages. */
  constructor(segments: readonly number[], documents: readonly MarkedSegment[], drawing: Drawing) {
    const bySegment = new Map(documents.map((document) => [document.number - 1, document]));
    this.#drawing = drawing;
    this.#places = segments.map((segment) => {
      const document = bySegment.get(segment);
      const parts = document ? passagesOf(document).map((passage) => ({ document, passage })) : [undefined];
      const places = parts.map((part): Place => ({ segment, part, exposed: [], renderings: new Set() }));
      return shuffled(places, drawing.seed, "passage", segment);
    });
  }

  *add(output: JudgedOutput): Steps<void> {
    const system = this.#systems++;
    for (const places of this.#places) {
      const [{ segment, part: first }] = places;
      const whole = markOutput(output, segment);
      const cutter = first && cutterOf(first.document.source, whole);
      for (const { part, exposed, renderings } of places) {
        const cut = part && cutter?.(part.passage);
        if (cut?.sure === false || !canConceal(cut ?? whole)) exposed.push(system);
        if (!part || this.#drawing.sampling === "random") continue;
        renderings.add(
          JSON.stringify(part.passage.occurrences.map((index) => rightOrWrong(output.outcomes[segment][index]))),
        );
      }
      if (first) yield;
    }
  }

  /**
   * At most one place in each segment, in the test set's order, and how many segments give no comparison. Only the
   * protocol `comparison` draws others in their stead: term checks matter most where the matcher is at a loss.
   */
  choose(): { places: Place[]; uncompared: number } {
    const { protocol, sampling, segments } = this.#drawing;
    const places: Place[] = [];
    let uncompared = 0;
    for (const all of this.#places) {
      if (places.length === segments) break;
      const offered = all.filter(({ part, renderings }) => !part || sampling === "random" || renderings.size > 1);
      const place = offered.find(({ exposed }) => protocol !== "comparison" || exposed.length === 0);
      if (place) places.push(place);
      if (protocol !== "scores" && offered.length > 0 && place?.exposed.length !== 0) uncompared++;
    }
    return { places: places.sort((a, b) => a.segment - b.segment), uncompared };
  }

  /** The systems that spoil nearly every place with a term, as a file in the wrong language does. */
  beyondComparing(hasTerms: (segment: number) => boolean): number[] {
    const withTerms = this.#places
      .flat()
      .filter(({ segment, part }) => part?.passage.occurrences.length ?? hasTerms(segment));
    if (withTerms.length < ENOUGH_TO_TELL) return [];
    return [...Array(this.#systems).keys()].filter(
      (system) =>
        withTerms.filter(({ exposed }) => exposed.includes(system)).length >= NEARLY_ALWAYS * withTerms.length,
    );
  }
}

function cutOut({ part }: Place, whole: MarkedText): MarkedText {
  if (!part) return whole;
  const { text, marks } = cutterOf(part.document.source, whole)(part.passage);
  // A slice would keep the whole document in memory.
  return { text: structuredClone(text), marks };
}

export function outputAt(place: Place, output: JudgedOutput): MarkedText {
  return cutOut(place, markOutput(output, place.segment));
}

/** A segment with no outputs yet, narrowed to the place. */
export function narrowed(place: Place, segment: MarkedSegment): SampledSegment {
  if (!place.part) return { ...segment, outputs: [] };
  const { occurrences } = place.part.passage;
  return {
    ...segment,
    passage: { occurrences },
    occurrences: occurrences.map((index) => segment.occurrences[index]),
    source: cutOut(place, segment.source),
    references: segment.references.map((reference) => cutOut(place, reference)),
    outputs: [],
  };
}
