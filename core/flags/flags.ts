/** A flag is a warning about a scored output that costs its entry the rank, until the organiser clears it. */
import type { Warning } from "../base/refusal.ts";

export const FLAGS = ["not_a_translation", "wrong_language", "term_stuffing"] as const;

export type Flag = (typeof FLAGS)[number];

/** Raise it with any change that can alter a flag, and running tasks are judged again. */
export const FLAGS_VERSION = 1;

/** Each of these can follow "Flagged for". */
export const FLAG_NAMES: Record<Flag, string> = {
  not_a_translation: "not being a translation",
  wrong_language: "the wrong language",
  term_stuffing: "term stuffing",
};

export function isFlag(code: string): code is Flag {
  return FLAGS.some((flag) => flag === code);
}

/** Pass a result's warnings, and not a file's: a file's `wrong_language` comes from the source alone, and is no flag. */
export function flagsIn(warnings: readonly Warning[]): Flag[] {
  return warnings.map(({ code }) => code).filter(isFlag);
}

/** Joins the warnings about a file and those of its result. A flag replaces the file's warning of the same thing. */
export function joinWarnings(ofFile: readonly Warning[], ofResult: readonly Warning[]): Warning[] {
  const flags: string[] = flagsIn(ofResult);
  return [...ofFile.filter(({ code }) => !flags.includes(code)), ...ofResult];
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
