/**
 * Finds the handed-out terms that an output lacks. It is given only what a team can download, so its answer tells
 * nothing of the references or the annotations. Segments without a reference are therefore checked like the others.
 */
import { FEWEST_SHARED } from "../base/repeated-handouts.ts";
import { pace, type Steps } from "../base/steps.ts";
import type { Condition, HandoutTerm, Occurrence, Segment, SourceSegment } from "../base/test-set.ts";
import { withTermsDueOnce } from "./annotate.ts";
import { Glossary } from "./glossary.ts";
import type { Matcher, Matchers } from "./matcher.ts";
import { hasTargets } from "./rules.ts";
import { SegmentTerms } from "./segment-terms.ts";
import { spanOf } from "./stretch.ts";

const MOST_TARGETS = 10;
/** Work is counted in characters of text. These are the costs of other things, in that unit. */
const WORK = { step: 1000, glossaryEntry: 20, form: 5 };

/** A segment's translation, and where it stands in the team's file. */
export interface Translation {
  text: string;
  line?: number;
  /** This is given where the output was joined from several files. */
  file?: string;
}

/** A term that one segment's translation lacks, or for which it has a forbidden form. */
export interface TermFault extends Pick<HandoutTerm, "source" | "targets"> {
  /** The words that are forbidden forms. The list is left out where it would be empty. */
  forbidden?: string[];
  line: number | null;
  file?: string;
  doc: string;
  id: string;
  lacking: number;
  due: number;
}

export interface HandoutCheck {
  /** These two count occurrences. */
  due: number;
  lacking: number;
  /** The length of the whole list, of which `items` is the beginning. */
  total: number;
  items: TermFault[];
  /** How many segments at the end were left out for lack of budget. */
  unchecked: number;
}

export interface CheckedOutput {
  /** These are all the segments, scored or not, and there is a translation for each. */
  segments: readonly SourceSegment[];
  translations: readonly Translation[];
  condition: Condition;
  matchers: Matchers;
}

export function handsOutTerms({ handout, glossary = [] }: Condition): boolean {
  return glossary.length > 0 || handout.some(({ length }) => length > 0);
}

/** Checks outputs until a budget of work, which they share, is spent. */
export class HandoutChecker {
  readonly #mostItems: number;
  #workLeft: number;

  /** `work` is in characters of text. `items` limits the list of each output. */
  constructor(most: { work: number; items: number }) {
    this.#workLeft = most.work;
    this.#mostItems = most.items;
  }

  get isSpent(): boolean {
    return this.#workLeft <= 0;
  }

  *check({ segments, translations, condition, matchers }: CheckedOutput): Steps<HandoutCheck> {
    const result = uncheckedOutput(segments.length);
    const isStepDone = pace(WORK.step);
    const [inGlossary, inList] = [this.#lookUp(matchers.source), this.#lookUp(matchers.source)];
    for (const [index, { id, doc, source }] of segments.entries()) {
      if (this.isSpent) break;
      const before = this.#workLeft;
      const { text, line = null, file } = translations[index];
      const listed = condition.handout.at(index) ?? [];
      const own = isGlossary(listed, source) ? inList(listed, source) : listed;
      const terms = [...own, ...inGlossary(condition.glossary ?? [], source)];
      const segment = withTermsDueOnce({ id, doc, source, references: [], terms }, matchers.source);
      for (const form of terms.flatMap(formsOf)) this.#workLeft -= WORK.form + form.length;
      if (terms.length > 0) this.#workLeft -= source.length + text.length;

      result.due += segment.terms.filter(hasTargets).length;
      for (const fault of faultsIn(segment, text, matchers)) {
        result.lacking += fault.lacking;
        if (++result.total <= this.#mostItems) result.items.push({ line, ...(file && { file }), doc, id, ...fault });
      }
      result.unchecked--;
      if (isStepDone(before - this.#workLeft)) yield;
    }
    return result;
  }

  /** Makes a function that finds a glossary's terms in a text. It keeps its index while the glossary is the same array. */
  #lookUp(matcher: Matcher): (entries: readonly HandoutTerm[], text: string) => Occurrence[] {
    let last: { entries: readonly HandoutTerm[]; glossary: Glossary } | undefined;
    return (entries, text) => {
      if (entries.length === 0) return [];
      if (entries !== last?.entries) {
        last = { entries, glossary: new Glossary(entries, matcher) };
        this.#workLeft -= WORK.glossaryEntry * entries.length;
      }
      this.#workLeft -= text.length;
      return last.glossary.findIn(text);
    };
  }
}

function formsOf({ source, targets, forbidden = [] }: Occurrence): string[] {
  return [source, ...targets, ...forbidden];
}

export function uncheckedOutput(segments: number): HandoutCheck {
  return { due: 0, lacking: 0, total: 0, items: [], unchecked: segments };
}

/**
 * What is handed out with a sentence is due there, even where the matcher cannot find it in the source. A long list, or
 * one that comes with a whole document, is a glossary: its terms are due wherever they stand, and only there.
 */
export function isGlossary(terms: readonly HandoutTerm[], source: string): boolean {
  return terms.length >= FEWEST_SHARED || source.includes("\n");
}

function faultsIn(segment: Segment, text: string, matchers: Matchers): Omit<TermFault, "line" | "doc" | "id">[] {
  if (segment.terms.length === 0) return [];
  const terms = new SegmentTerms(segment, matchers);
  const { matches, forbidden: uses, tokens } = terms.findIn(text);
  const byTerm = Map.groupBy(segment.terms.keys(), (place) => terms.dues[place].term);
  return [...byTerm.values()].flatMap((places) => {
    const due = places.filter((place) => hasTargets(segment.terms[place]));
    const missed = due.filter((place) => !matches[place]).map((place) => segment.terms[place]);
    const used = places.flatMap((place) => uses?.[place] ?? []).map((use) => text.slice(...spanOf(use, tokens)));
    if (missed.length + used.length === 0) return [];
    const forbidden = used.length > 0 && { forbidden: [...new Set(used)].slice(0, MOST_TARGETS) };
    const targets = [...new Set(missed.flatMap((occurrence) => occurrence.targets))].slice(0, MOST_TARGETS);
    return {
      source: (missed.at(0) ?? segment.terms[places[0]]).source,
      targets,
      lacking: missed.length,
      due: due.length,
      ...forbidden,
    };
  });
}
