/** Warnings about texts that can be scored, but that are probably not what their sender meant. */
import type { Warning } from "../../base/refusal.ts";
import { type Langs, type Segment, type Source, type SourceSegment, tagOf } from "../../base/test-set.ts";
import { count, listSome } from "../../base/wording.ts";
import { LanguageSample, otherLanguageIn } from "../../flags/language.ts";
import { languageName } from "../../language/codes.ts";
import { garblingTest } from "../files/input-file.ts";

/** Something that is scored as it stands, but that quietly costs points. */
interface Flaw {
  code: string;
  /** This goes before "in 3 segments (1, 4, 9)". */
  finding: string;
  cure: string;
  shows(text: string, source: string): boolean;
  /** The share of segments that must show it. Without one, a single segment is enough. */
  share?: number;
}

/** A flaw with a `share` must also show in this many segments, if the test set has as many. */
const FEWEST_FOR_HABIT = 3;
const DECOMPOSED_CURE = "BLEU and chrF take that for other characters, so normalize the text to NFC.";
const GARBLED_CURE = "A program has read UTF-8 as Windows-1252. Make the file again, with UTF-8 at every step.";
const SPACED_PUNCTUATION = /\S [.,](?: |$)/;
const LOWER_CASE_WORD = /(?:^|\s)[a-zß-öø-žα-ωа-я]{2}/;
/** This is a quick first test. It leaves out Latin, Greek, Cyrillic and Han letters, and common punctuation. */
const MAY_COMBINE = /[\u0300-\u036f\u0483-\u1fff\u2070-\u2fff\u3020-\u4dff\ua000-\ufeff]/;
const LETTER_AND_MARK = /\P{M}\p{M}|[\u1100-\u1112][\u1161-\u1175]/gu;

const isGarbled = garblingTest("windows-1252");

/** Ignores a flaw that the source shows too, since it then belongs to the text and the reference will have it. */
function unlikeSource(test: (text: string) => boolean): Flaw["shows"] {
  return (line, source) => test(line) && !test(source);
}

const OUTPUT_FLAWS: Flaw[] = [
  {
    code: "empty_segments",
    finding: "No translation",
    cure: "An empty segment is scored as it is, and matches nothing.",
    shows: (line) => !line.trim(),
  },
  {
    code: "source_copy",
    finding: "A copy of the source",
    cure: "Check that you sent the translation, and that every segment was translated.",
    shows: (line, source) => line.trim() === source.trim() && /\p{L}/u.test(source),
    share: 0.2,
  },
  {
    code: "tokenized",
    finding: "Tokenized text, with a space before a full stop or a comma,",
    cure: "Detokenize the output.",
    shows: unlikeSource((text) => SPACED_PUNCTUATION.test(text)),
    share: 0.2,
  },
  {
    code: "lowercased",
    finding: "No capital letter",
    cure: "BLEU and chrF tell upper from lower case, so restore the capitals.",
    shows: unlikeSource((text) => !/\p{Lu}/u.test(text) && LOWER_CASE_WORD.test(text)),
    share: 0.6,
  },
  {
    code: "html_entities",
    finding: "A leftover entity such as &amp;",
    cure: "Write the characters themselves.",
    shows: unlikeSource((text) => /&(?:amp|lt|gt|quot|apos|nbsp|#\d{1,7}|#x[\da-f]{1,6});/i.test(text)),
  },
  {
    code: "subword_markers",
    finding: "A subword marker, @@ or ▁,",
    cure: "Join the pieces into words.",
    shows: unlikeSource((text) => /@@(?: |$)|▁/.test(text)),
  },
  {
    code: "think_blocks",
    finding: "A <think> block",
    cure: "It is scored as part of the translation, so remove the model's reasoning.",
    shows: unlikeSource((text) => /<\/?think(?:ing)?>/i.test(text)),
  },
  {
    code: "terminal_codes",
    finding: "A terminal's colour code",
    cure: "Write the output straight to a file, with colours turned off.",
    shows: unlikeSource((text) => text.includes("\u001b[")),
  },
  {
    code: "decomposed_accents",
    finding: "An accent that is stored apart from its letter",
    cure: DECOMPOSED_CURE,
    shows: unlikeSource(hasDecomposedAccent),
  },
  {
    code: "garbled_text",
    finding: "Garbled text, such as Ã© for é,",
    cure: GARBLED_CURE,
    shows: unlikeSource(isGarbled),
  },
];

const REFERENCE_FLAWS: Flaw[] = [
  {
    code: "empty_references",
    finding: "An empty reference",
    cure: "No translation can match it, so fill it in or remove the segment.",
    shows: (reference) => !reference.trim(),
  },
  {
    code: "decomposed_references",
    finding: "A reference with an accent that is stored apart from its letter",
    cure: DECOMPOSED_CURE,
    shows: hasDecomposedAccent,
  },
  {
    code: "garbled_references",
    finding: "A reference with garbled text, such as Ã© for é,",
    cure: GARBLED_CURE,
    shows: isGarbled,
  },
];

export function outputWarnings(lines: string[], segments: SourceSegment[]): Warning[] {
  return warningsOf(OUTPUT_FLAWS, segments, (shows, index, source) => shows(lines[index], source));
}

export function languageWarnings(lines: string[], langs: Langs): Warning[] {
  const sample = new LanguageSample(lines.length);
  for (const line of lines) sample.add(line);
  const other = otherLanguageIn(sample, tagOf(langs, "target"));
  if (!other) return [];
  const part = other.share > 0.8 ? "The output" : `About ${10 * Math.round(10 * other.share)}% of the output`;
  const message = `${part} seems to be in ${languageName(other.code)}, and not in ${languageName(langs.target)}. Check the file and the language pair, since such an output may get no rank.`;
  return [{ code: "wrong_language", message }];
}

export function referenceWarnings(segments: Segment[]): Warning[] {
  return warningsOf(REFERENCE_FLAWS, segments, (shows, index, source) =>
    segments[index].references.some((text) => shows(text, source)),
  );
}

function warningsOf(
  flaws: Flaw[],
  segments: SourceSegment[],
  showsAt: (shows: Flaw["shows"], index: number, source: string) => boolean,
): Warning[] {
  return flaws.flatMap(({ code, finding, cure, shows, share }) => {
    const flawed: number[] = [];
    segments.forEach(({ source }, index) => {
      if (showsAt(shows, index, source)) flawed.push(index + 1);
    });
    const fewest = share ? Math.max(share * segments.length, Math.min(FEWEST_FOR_HABIT, segments.length)) : 1;
    if (flawed.length < fewest) return [];
    return { code, message: `${finding} in ${count(flawed.length, "segment")} (${listSome(flawed)}). ${cure}` };
  });
}

/** Tests one pair of characters at a time, because normalizing a long run of marks takes quadratic time. */
function hasDecomposedAccent(text: string): boolean {
  return (
    MAY_COMBINE.test(text) &&
    text.matchAll(LETTER_AND_MARK).some(([pair]) => pair.normalize("NFC").length < pair.length)
  );
}

export function unscoredWarnings({ unscored }: Source): Warning[] {
  if (!unscored) return [];
  const numbers = listSome(unscored.map(({ position }) => position + 1));
  const message = `No reference in ${count(unscored.length, "segment")} (${numbers}). Teams translate such a segment like any other, but it is not scored.`;
  return [{ code: "unscored_segments", message }];
}
