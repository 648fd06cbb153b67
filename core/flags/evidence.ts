import type { Selection } from "../metrics/selection.ts";
import type { Flag } from "./flags.ts";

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

const TOLERATED_SHARE = 0.05;
const FEWEST_TO_ACCUSE = 3;

export function evidenceOf({ outcomes }: Pick<Selection, "outcomes">): Evidence {
  const doubtful = outcomes.flatMap((all, segment) =>
    all.flatMap((outcome, occurrence) =>
      outcome.kind === "matched" && outcome.stranded
        ? { segment, occurrence, doubt: 1, reasons: ["It stands at an edge of the line, unlike in the reference."] }
        : [],
    ),
  );
  const tolerated = TOLERATED_SHARE * outcomes.flat().length;
  const limit = Math.ceil(Math.max(tolerated + Math.sqrt(tolerated), FEWEST_TO_ACCUSE));
  const pasted: Sign = {
    flag: "term_stuffing",
    name: "Pasted terms",
    finding: `${doubtful.length} matches look pasted, and ${limit} raise the flag.`,
    isMet: doubtful.length >= limit,
    segments: doubtful.slice(0, 5).map(({ segment }) => segment),
  };
  return { signs: [pasted], doubtful };
}
