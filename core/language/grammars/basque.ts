import { changed, type Paradigm, withChanges } from "./paradigm.ts";

/** The local cases of inanimate nouns follow the stem in the singular, and -ta- or -eta- otherwise. */
const LOCAL = "(?:tik|dik|ra(?:ino|ntz|ko|t)?|rainoko|ranzko|ko|go)";
const GENITIVE = "en(?:tzat|tzako|gan(?:a|dik|ako)?|gatik(?:o)?)?";
/** These cases follow the article, which is -a in the singular and -e in the plural. */
const CASES = [
  `r?(?:a|ak|ok|ik|ek|i|ei|oi|[eo]?${GENITIVE}|on|[eo]kin|[eo]kiko|[ae]z(?:ko)?|oz)`,
  `r?a(?:ri|r${GENITIVE}|rekin|rekiko|n|gatik|gan(?:a|dik)?)`,
  `r?e?(?:an|${LOCAL}|ta(?:n|${LOCAL})|z(?:ko)?)|r?ota(?:n|${LOCAL})|rekin|rekiko|k|n|tza(?:t|ko)`,
].join("|");
/** A word in -ko or -en can take the article and a case again: "etxekoak", "handienak". So can a comparative. */
const NOMINAL = `(?:r?ago|r?egi)?(?:${CASES})?(?:(?<=[kg]o|en)(?:${CASES}))?`;

export const BASQUE: Paradigm[] = [
  // A term may be listed with its article, in the plural.
  { stems: withChanges([[/(...)ak$/, "$1|$1a"]]), endings: NOMINAL },
  {
    // A stem's own -a merges with the article, and is lost before the plural's -e.
    stems: (word) => changed(word, [[/(..)a$/, "$1"]]),
    endings: `(?=[ae]|ok|ota)(?!etik|era|eko|ean)${NOMINAL}`,
  },
  {
    stems: (word) =>
      changed(word, [
        [/(..)[td]u$/, "$1"],
        [/(..)[in]$/, "$1"],
        [/(..)t([sz])i$/, "$1$2"],
        [/([aeol])$/, "$1"],
        [/rri$/, "r"],
      ]),
    endings: `(?:tze|te)(?:n|a|ak|an|ko|ra|ari|aren|arekin|agatik|az|rik|rakoan|ko(?:${CASES}))|(?<![aeiou])`,
  },
  {
    stems: (word) => changed(word, [[/([td]u|[inol])$/, "$1"]]),
    endings: `(?:[td]a|(?:[td]a|r?i)ko)(?:(?<=ko)(?:${CASES}))?`,
  },
];
