/** A flag is a warning about a scored output that costs its entry the rank, until the organiser clears it. */
import type { Warning } from "../base/refusal.ts";

export const FLAGS = ["not_a_translation", "wrong_language", "term_stuffing"] as const;

export type Flag = (typeof FLAGS)[number];

/** Raise it with any change that can alter a flag, and running tasks are judged again. */
export const FLAGS_VERSION = 1;

export const STUFFING: Flag = "term_stuffing";

export function isFlag(code: string): code is Flag {
  return FLAGS.some((flag) => flag === code);
}

export function isFlagged({ warnings }: { warnings: readonly Warning[] }): boolean {
  return warnings.some(({ code }) => isFlag(code));
}

/** The team reads these while the test set is hidden, so they give no count, term or segment. */
const MESSAGES: Record<Flag, string> = {
  not_a_translation:
    "The output does not read as a translation of the source, line by line. Check that it is the right file, that its " +
    "lines are in the source's order, and that they hold the translation and nothing else.",
  wrong_language: "The output is not in the target language. Check the file and the language pair.",
  term_stuffing:
    "Many matched terms stand apart from the text they belong in, as if they had been pasted there. " +
    "Translate each term in its place in the sentence.",
};

export function warningOf(flag: Flag): Warning {
  return { code: flag, message: MESSAGES[flag] };
}
