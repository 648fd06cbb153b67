import { anyOf, type Change, changed, changing, type Paradigm, withChanges } from "./paradigm.ts";

/** Vowel harmony chooses among these. It is not checked, since many loanwords break it. Azerbaijani adds ə. */
const [A, I] = ["[aeə]", "[ıiuü]"];
const AFTER_VOWEL = "(?<=[aeəıiouöü])";
const AFTER_CONSONANT = "(?<![aeəıiouöü])";

/** An ending that begins with a vowel takes a linking consonant after another vowel. */
const linked = (consonant: string, ending: string): string =>
  `(?:${AFTER_VOWEL}${consonant}|${AFTER_CONSONANT})${ending}`;

const CASE = [linked("y", I), linked("y", A), `[dt]${A}n?`, linked("n", `${I}n`), linked("y", `l${A}`)].join("|");
const CASE_AFTER_OWNER = `n(?:${I}n?|${A}|d${A}n?|c${A})|yl${A}`;
const OWNER = `(?:${AFTER_VOWEL}|${AFTER_CONSONANT}${I})[mn](?:${I}z)?`;
const DECLENSION = `(?:l${A}r)?(?:${linked("s", I)}(?:${CASE_AFTER_OWNER})?|(?:${OWNER})?(?:${CASE})?)`;
const PERSON = `(?:y?${I}[mz]|s${I}n(?:${I}z)?|l${A}r|[mnkq]|n${I}z)?`;
const COPULA = anyOf(
  `[dt]${I}r(?:l${A}r)?`,
  `${linked("y", `(?:[dt]${I}|m${I}ş|s${A})`)}${PERSON}`,
  `y?ken|y${I}[mz]|s${I}n${I}z`,
  "",
);
const NOMINAL = `${DECLENSION}(?:(?<=[dt]${A}|n)k[iü](?:l${A}r(?:${CASE})?|${CASE_AFTER_OWNER})?)?${COPULA}`;

/** Before a vowel, a final stop is voiced, some consonants double, and some words lose their last vowel. */
const BEFORE_VOWEL: Change[] = [
  [/[kqg]$/, "ğ|g"],
  [/p$/, "b|bb"],
  [/t$/, "d|dd"],
  [/ç$/, "c"],
  [/^(.?[aeıiouöü])([^aeıiouöü])$/, "$1$2$2"],
  [/^(.?[aeıiouöü][^aeıiouöü])[ıiuü]([^aeıiouöü])$/, "$1$2"],
  [/^(.?[aeıiouöü][^aeıiouöü])[ıiuü][pt]$/, "$1b|$1d"],
];

const FINITE = anyOf(
  `${I}?yor|y?${A}c${A}[kğq]|m${I}ş|[dt]${I}|s${A}`,
  `m${A}(?:l${I}|kt${A})|(?:${A}|${I})?r|(?<=m${A})z`,
);
const TENSES = [
  `${FINITE}${PERSON}${COPULA}`,
  `(?:y?${A}n|[dt]${I}[kğ]|y?${A}c${A}[kğ]|m${A}[kğ]?)${NOMINAL}`,
  `y?(?:${I}p|${A}r${A}k|${I}nc${A}|${I}n(?:${I}z)?|${A}l${I}m|${A}y${I}m)`,
  `m${A}d${A}n|s${I}n(?:l${A}r)?|[dt]${I}kç${A}`,
].join("|");

export const TURKISH: Paradigm[] = [
  // A term may be listed in the plural.
  { stems: withChanges([[/(...)l[ae]r[ıi]?$/, "$1"]]), endings: NOMINAL },
  // The last noun of a compound term has a possessive ending, which the plural goes before: "fren balataları".
  { stems: (word) => changed(word, [[/(...[ıiuü])$/, "$1"]]), endings: `(?:${CASE_AFTER_OWNER})${COPULA}` },
  {
    stems: (word) =>
      changed(word, [
        [/(..[aeıiouöü])s[ıiuü]$/, "$1"],
        [/(..[^aeıiouöü])[ıiuü]$/, "$1"],
        [/ğ[ıiuü]$/, "k"],
        [/b[ıiuü]$/, "p"],
        [/c[ıiuü]$/, "ç"],
      ]),
    endings: `(?=l${A}r${I})${NOMINAL}`,
    needsPhrase: true,
  },
  { stems: (word) => changed(word, BEFORE_VOWEL), endings: `(?=${A}|${I})${NOMINAL}` },
  {
    // A verb may be listed by its infinitive or by its bare stem.
    stems: (word) =>
      withChanges([
        [/t$/, "d"],
        [/(.)[ae]$/, "$1ı|$1i|$1u|$1ü"],
      ])(word.replace(/(..)m[aeə][kq]$/, "$1")),
    endings: `(?:${I}?[ln](?=.{2}))?(?:y?${A}bil|(?:y?${A})?m(?:${A}|(?=${I}yor)))?(?:${TENSES})|`,
  },
];

/** Azerbaijani links its accusative with n, and turns a final k into y. */
export const AZERBAIJANI: Paradigm[] = [
  ...TURKISH,
  { stems: (word) => [word], endings: `${AFTER_VOWEL}n${I}` },
  { stems: (word) => changed(word, [[/k$/, "y"]]), endings: `(?=${A}|${I})${NOMINAL}` },
];

const KAZAKH_OWNER = "(?:[ыі]?(?:м|ң|мыз|міз|ңыз|ңіз)|с?[ыі])?";
const KAZAKH_CASE = "(?:[ндт][ыі]ң?|[ғгқкн]?[ае]|н?[дт][ае](?:[ғг][ыі])?|[дтн][ае]н|[мбп]ен|н)?";

export const KAZAKH: Paradigm[] = [
  {
    // A last stop is voiced before a vowel: "кітап" and "кітабы".
    stems: withChanges([
      [/қ$/, "ғ"],
      [/к$/, "г"],
      [/п$/, "б"],
      [/ь$/, ""],
    ]),
    endings: `(?:[лдт][ае]р)?${KAZAKH_OWNER}${KAZAKH_CASE}`,
  },
  // The last noun of a compound term has a possessive ending, which the plural goes before.
  { ...changing([[/(..)с?[ыі]$/, "$1"]], `[лдт][ае]р[ыі]${KAZAKH_CASE}`), needsPhrase: true },
];

const UZBEK_CASE = "(?:ning|ni|[gkq]a|da|dagi|dan|gacha|dir)?";

export const UZBEK: Paradigm[] = [
  {
    // A last k or q is voiced before a vowel. The apostrophe of g' then ends the token.
    stems: withChanges([[/[kq]$/, "g"]]),
    endings: `(?:lar)?(?:i?(?:m|ng|miz|ngiz)|s?i)?${UZBEK_CASE}`,
  },
  { ...changing([[/(..)s?i$/, "$1"]], `lari${UZBEK_CASE}`), needsPhrase: true },
  changing([[/(..)moq$/, "$1"]], "(?:i?l)?(?:ma)?(?:di|[ay]di|gan|moqda|i?b|i?ng|sa)(?:lar|m|k|ngiz)?"),
];
