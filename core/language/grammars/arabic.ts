import { type Change, changed, type Paradigm, withChanges } from "./paradigm.ts";

/** A conjunction, then a preposition, then the article, which loses its alif after li-. */
const BEFORE_NOUN = "[وف]?(?:[بكل]|[بك]?ال|لل)?";
const PRONOUN = "(?:ه|ها|هم|هما|هن|ك|كم|كما|كن|نا|ني)";

const C = "([^اوية])";
const shape = (pattern: string): RegExp => new RegExp(`^${pattern.replaceAll("C", C).replaceAll("R", "(.)")}$`);

/** A broken plural puts the consonants of its singular into another pattern. These are the regular pairs of patterns. */
const BROKEN_PLURALS: Change[] = [
  [shape("RCR"), "ا$1$2ا$3|$1$2و$3|$1$2ا$3|ا$1$2$3"],
  [shape("R[اوي]R"), "ا$1وا$2|ا$1يا$2|$1يو$2"],
  [shape("RC"), "$1$2و$2|ا$1$2ا$2"],
  [shape("RC[ويى]"), "ا$1$2اء"],
  [shape("RRRة"), "$1$2$3"],
  [shape("RCRCة?"), "$1$2ا$3$4"],
  [shape("RC[اوي]Rة"), "$1$2ائ$3"],
  [shape("RC[اوي]C"), "ا$1$2$3ة|$1$2$3|$1$2$3اء"],
  [shape("RCاء"), "ا$1$2ية"],
  [shape("RCية"), "$1$2ايا"],
  [shape("RاRRة?"), "$1وا$2$3|$1$2ا$3"],
  [shape("RRR[اوي]Rة?"), "$1$2ا$3ي$4"],
  [shape("Rا(.)[وي]R"), "$1وا$2ي$3"],
  [shape("RRRى"), "$1$2ا$3ي|$1$2ا$3"],
  [shape("RR(?:ن)?اRR"), "$1$2ا$3$4"],
];

/** A term may be listed with its article. */
const bare = withChanges([[/^ال(...+)$/, "$1"]]);

export const ARABIC: Paradigm[] = [
  {
    stems: (word) => bare(word).flatMap(withChanges([...BROKEN_PLURALS, [/ى$/, "ا|ي"], [/ء$/, "ؤ|ئ"]])),
    prefixes: BEFORE_NOUN,
    endings: `(?:ا|ان|ون|ين|(?<=ي)ة|ات${PRONOUN}?|[وي]?${PRONOUN}|(?<=ي)و)?`,
  },
  {
    // The feminine ة becomes ت before an ending, and gives way to the plural's ات.
    stems: (word) => bare(word).flatMap((each) => changed(each, [[/(..)(?:ة|ات)$/, "$1"]])),
    prefixes: BEFORE_NOUN,
    endings: `ة|ت(?:ان|ين|ي|ا|ي?${PRONOUN})|و?ات(?:ي|${PRONOUN})?`,
  },
  {
    // An adjective in the shape of a participle or of فعيل agrees with a feminine noun.
    stems: (word) => bare(word).filter((each) => /^(?:م...+|..ي.|.ا..)$/.test(each)),
    prefixes: BEFORE_NOUN,
    endings: "ة|تان|تين",
  },
  {
    stems: withChanges([
      [/^ا(...+)$/, "$1"],
      [/^(.)ا(.)$/, "$1و$2|$1ي$2"],
      [/^و(..)$/, "$1"],
      [/^ا?(..+)ى$/, "$1ي"],
    ]),
    // Verbal nouns begin with ت too, so that prefix counts only after the future's س, or before a longer stem.
    prefixes: "[وف]?(?:[سل]?ي|س[تنا]|ت(?=[^ي]{4}|ست))",
    endings: `(?:ون|وا?|ان?|ن)?${PRONOUN}?`,
  },
  { stems: (word) => [word], prefixes: "[وف]?", endings: `(?:ت|وا|تم|نا)${PRONOUN}?` },
];
