import { count } from "../base/wording.ts";
import { languageName } from "../language/codes.ts";
import { doubtOf, sentencesOf } from "./doubts.ts";
import type { Flag } from "./flags.ts";
import type { Share, Survey } from "./survey.ts";

/** One thing that is measured of an output to decide on a flag. */
export interface Sign {
  flag: Flag;
  /** A few words, such as "Pasted terms". */
  name: string;
  /** A whole sentence, with the output's figure and the limit. */
  finding: string;
  /** The figure is past its limit, which raises the flag. */
  isMet: boolean;
  /** The indices of a few segments that show it best. */
  segments: number[];
}

export interface DoubtfulMatch {
  segment: number;
  occurrence: number;
  /** From 0 to 1. Above a half, the match counts as pasted. */
  doubt: number;
  /** Whole sentences. */
  reasons: string[];
}

/** Why an output is flagged or not. It gives the references away, so it is for the organiser alone. */
export interface Evidence {
  signs: Sign[];
  /** The most doubtful come first. */
  doubtful: DoubtfulMatch[];
}

/** A share of fewer words than this proves nothing. */
const FEWEST_WORDS = 60;
const FEWEST_TO_ACCUSE = 3;

const ratioOf = ({ part, whole }: Share): number => (whole > 0 ? part / whole : 0);
const percent = (share: number): string => `${Math.round(100 * share)}%`;

/** Gives the signs that the test set is large enough to show. docs/metrics.md has the figures of real outputs. */
function signsOfTranslation({ padded, own, chance, loose, copied, variety, hasReferences }: Survey): Sign[] {
  const signs: Sign[] = [];
  function add(name: string, { segments }: Share, isMet: boolean, finding: string): void {
    signs.push({ flag: "not_a_translation", name, finding, isMet, segments });
  }
  if (own.whole >= FEWEST_WORDS) {
    const least = ratioOf(chance) + 0.06;
    const finding = `Its lines have ${percent(ratioOf(own))} of their references' content words, leaving out terms and words of the source. It takes ${percent(least)} to be clear of chance.`;
    add("Shared wording", own, ratioOf(own) < least, finding);
  }
  if (loose.whole >= FEWEST_WORDS) {
    const most = 0.6;
    const finding = `Of the words that it shares with the references, ${percent(ratioOf(loose))} have neither of their neighbours. The limit is ${percent(most)}.`;
    add("Word order", loose, ratioOf(loose) > most, finding);
  }
  if (padded.whole >= FEWEST_TO_ACCUSE) {
    const most = 0.5;
    const finding = `Of its lines, ${percent(ratioOf(padded))} are far longer than their ${hasReferences ? "references" : "source"}. The limit is ${percent(most)}.`;
    add("Padding", padded, ratioOf(padded) > most, finding);
  }
  // Between close languages a right translation keeps most words too, but then it shares the rest with the references.
  if (copied.whole >= FEWEST_WORDS && ratioOf(own) < 0.2) {
    const most = 0.8;
    const finding = `Of its words that are no terms, ${percent(ratioOf(copied))} are the source's. The limit is ${percent(most)}.`;
    add("Copied source", copied, ratioOf(copied) > most, finding);
  }
  if (variety.whole >= FEWEST_WORDS) {
    const least = 0.15;
    const finding = `Beside the terms, it has ${percent(ratioOf(variety))} as many different words as the source. It takes ${percent(least)}.`;
    add("Variety", { ...variety, segments: own.segments }, ratioOf(variety) < least, finding);
  }
  return signs;
}

/**
 * An honest output has a few matches that look pasted, so the limit lies above the number to be expected. That number
 * is higher if its word order is far from the references', or if it misses many terms. Missing terms on purpose to raise
 * the limit does not pay, since each miss costs a whole match and allows only a fraction of a pasted one.
 */
export function signOfPasting({ pasted, due, loose }: Survey): Sign {
  const looseness = Math.min(Math.max(ratioOf(loose), 0.1), 0.3);
  const expected = 0.004 * due + 0.09 * looseness * pasted.whole + 0.09 * (due - pasted.whole);
  // The square root is a count's standard deviation, and keeps chance from flagging an output on a small test set.
  const limit = Math.max(Math.ceil(expected + 2.2 * Math.sqrt(expected)), FEWEST_TO_ACCUSE);
  return {
    flag: "term_stuffing",
    name: "Pasted terms",
    finding: `Of its ${count(pasted.whole, "matched term")}, ${pasted.part} ${pasted.part === 1 ? "looks" : "look"} pasted in. It takes ${limit} to raise the flag.`,
    isMet: pasted.part >= limit,
    segments: pasted.segments,
  };
}

function signOfLanguage({ code, share }: NonNullable<Survey["language"]>, segments: number[]): Sign {
  const finding = `About ${percent(share)} of it is in another language, which seems to be ${languageName(code)}.`;
  return { flag: "wrong_language", name: "Language", finding, isMet: true, segments };
}

/** A result that was stored before outputs were surveyed has no evidence, until it is re-scored. */
export function evidenceOf({ survey }: { survey?: Survey }): Evidence {
  if (!survey) return { signs: [], doubtful: [] };
  const { language, own, due, doubtful } = survey;
  return {
    signs: [
      ...signsOfTranslation(survey),
      ...(language ? [signOfLanguage(language, own.segments)] : []),
      ...(due > 0 ? [signOfPasting(survey)] : []),
    ],
    doubtful: doubtful.map(({ reasons, ...match }) => ({
      ...match,
      doubt: doubtOf(reasons),
      reasons: sentencesOf(reasons),
    })),
  };
}
