import { type Change, changed, irregular, type Paradigm, withChanges } from "./paradigm.ts";

// Folding has turned the final letters into their plain ones, so the plural ים is written ימ here.

/** A conjunction, a relative particle, a preposition and the article, each of one letter. */
const ATTACHED = "ו?(?:ש|כש)?(?:[בכל]|מ?ה|מ)?";
/** A noun has no article before another noun, or with a pronoun. "הממשלה" is thus not "her ממשל". */
const WITHOUT_ARTICLE = "ו?(?:ש|כש)?[בכלמ]?";
const PRONOUN = "(?:ו|ה|נו|כ|כמ|כנ|מ|נ|המ|הנ)";

/** A first ו doubles after a prefix, and some words are written with or without a vowel letter: "תוכנית", "רישיון". */
const spelt = withChanges([
  [/^ו(?!ו)/, "וו"],
  [/^תו(?=..ית$)/, "ת"],
  [/^(.)י(?=.יונ$)/, "$1"],
]);

const irregularPlural = irregular(`
  איש אנש, אישה נש, אשה נש, בית בת, יומ ימ, עיר ער, שנה שנ, מילה מיל, ביצה ביצ, שוק שווק, צד צדד, בת בנ`);

/**
 * These changes give the stem before the plural's ים. A noun in ה has it only in the masculine shapes: "מקרה",
 * "חוזה".
 */
const MASCULINE: Change[] = [
  [/^(.*)$/, "$1"],
  [/(..)ימ$/, "$1"],
  [/^(מ..|.ו.)ה$/, "$1"],
  [/(.א)י$/, "$1"],
  [/^(..)י$/, "$1"],
];
/** These give the stem before the feminine plural's ות, and before the ת that a pronoun or another noun follows. */
const FEMININE: Change[] = [
  [/(..)[הת]$/, "$1"],
  [/(..)ות$/, "$1|$1וי"],
  [/(..)י?יה$/, "$1י|$1יי"],
  [/(..)ייה$/, "$1י"],
];

const masculine = (word: string): string[] => [
  ...spelt(word).flatMap((each) => changed(each, MASCULINE)),
  ...irregularPlural(word),
];
const feminine = (word: string): string[] => spelt(word).flatMap((each) => changed(each, FEMININE));

export const HEBREW: Paradigm[] = [
  { stems: (word) => spelt(word).flatMap(withChanges([[/(..)ימ$/, "$1"]])), prefixes: ATTACHED, endings: "(?:ות)?" },
  { stems: masculine, prefixes: ATTACHED, endings: "ימ" },
  { stems: masculine, prefixes: WITHOUT_ARTICLE, endings: `י|(?:ות)?י${PRONOUN}` },
  { stems: spelt, prefixes: WITHOUT_ARTICLE, endings: `${PRONOUN}|יימ` },
  { stems: feminine, prefixes: ATTACHED, endings: "א?ות|תיימ" },
  { stems: feminine, prefixes: WITHOUT_ARTICLE, endings: `ותי${PRONOUN}?|ת(?:י|${PRONOUN})?` },
  // A word in the shape of an adjective or a participle has a feminine: "גדולה", "ישראלית", "מיוחדת".
  {
    stems: (word) => (/^(?:..[וי].|.ו..|מ.ו..|מת...|מ..י.|נ...|.+י|..)$/.test(word) ? [word] : []),
    prefixes: ATTACHED,
    endings: "[הת]",
  },
  // In a phrase, any word may be an adjective.
  { stems: (word) => [word], prefixes: ATTACHED, endings: "[הת]", needsPhrase: true },
  {
    // A verb's present begins with מ in place of the past's ה, or of its vowel letter: "מגיע", "משלם".
    stems: (word) =>
      changed(word, [
        [/^ה(ת...+|..?י.)$/, "מ$1"],
        [/^(.)י(..)$/, "מ$1$2"],
      ]),
    prefixes: "ו?(?:ש|כש|ה)?",
    endings: "(?:ה|ת|ימ|ות)?",
  },
  {
    // A verb is listed in the past or as an infinitive. Other tenses change the vowel letters and the first letter.
    stems: (word) =>
      withChanges([
        [/^(.)י(..)$/, "$1$2"],
        [/^(.)(.)(.)$/, "$1ו$2$3|$1$2ו$3"],
        [/^[הנל](...+)$/, "$1"],
        [/^לה(...+)$/, "$1"],
      ])(word),
    prefixes: "ו?(?:ש|כש)?(?:י|לה?)",
    endings: "ו?",
  },
  {
    stems: withChanges([
      [/^(.)(.)(.)$/, "$1ו$2$3"],
      [/ה$/, ""],
    ]),
    prefixes: "ו?(?:ש|כש)?",
    endings: "תי|נו|תמ|ו",
  },
];
