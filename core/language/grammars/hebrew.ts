import { changed, type Paradigm, withChanges } from "./paradigm.ts";

// Folding has turned the final letters into their plain ones, so the plural ים is written ימ here.

/** A conjunction, a relative particle, a preposition and the article, each of one letter. */
const ATTACHED = "ו?(?:ש|כש)?(?:[בכל]|מ?ה|מ)?";
const PRONOUN = "(?:ו|ה|נו|כ|כמ|כנ|מ|נ|המ|הנ)";

/** A term may be listed with its article, or in the plural. */
const listed = withChanges([[/(..)ימ$/, "$1"]]);

export const HEBREW: Paradigm[] = [
  { stems: listed, prefixes: ATTACHED, endings: `(?:ת|ימ|יימ|י|ות|(?:ות)?י?${PRONOUN})?` },
  {
    // A feminine noun drops its ending in the plural, and has ת before a pronoun or another noun.
    stems: (word) =>
      changed(word, [
        [/(..)[הת]$/, "$1"],
        [/(..)ות$/, "$1|$1וי"],
        [/(..)י?יה$/, "$1י"],
        [/(..)א$/, "$1א"],
      ]),
    prefixes: ATTACHED,
    endings: `א?ות(?:י${PRONOUN}?)?|ימ|יימ|י|ת(?:י|יימ|${PRONOUN})?|י${PRONOUN}`,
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
