/** Danish, Norwegian and Swedish. Their dictionaries have the regular forms, and this has what they leave out. */
import { changing, irregular, type Paradigm } from "./paradigm.ts";

/** A few common nouns change their vowel in the plural, also at the end of a compound. */
const MUTATED_PLURALS = changing(
  [
    [/(h|t|r|l|str|br)[aå]n([dn])$/, "$1än$2er|$1en$2er|$1æn$2er"],
    [/man[dn]?$/, "män|menn|mænd"],
    [/(f|r|b|m)o([tdg])$/, "$1ötter|$1øtter|$1ødder|$1ø$2er|$1ö$2er"],
    [/bok$/, "böcker|bøker"],
    [/(st|kr|n)a(d|ft|tt?)$/, "$1ä$2er|$1e$2er|$1æ$2er|$1ætter"],
    [/barn$/, "børn"],
    [/bonde$/, "bönder|bønder"],
    [/^son$/, "söner"],
    [/dotter$/, "döttrar"],
    [/d[ao]tter$/, "døtre"],
    [/^(br|m)o(?:de)?r$/, "$1öder|$1ödrar|$1ødre"],
    [/^(for|för)?fa(?:de)?r$/, "$1fäder|$1fædre|$1fedre"],
    [/^(ög|ör)a$/, "$1on"],
    [/^øje$/, "øjne"],
    [/^k[ou]$/, "køer|kyr"],
    [/konto$/, "konti"],
  ],
  "(?:n[ae]|ene?|nen)?s?",
);

const COMPARATIVES: Paradigm = {
  stems: irregular(`
    stor större störst større størst, liten litet lilla lille små mindre minst, lille små mindre mindst,
    gammal gamla äldre äldst, gammel gamle ældre ældst eldre eldst, ung yngre yngst, god bättre bäst bedre bedst best,
    bra bättre bäst, lång längre längst, lang længere længst lengre lengst, hög högre högst, låg lägre lägst`),
  endings: "[ae]?",
};

export const DANISH: Paradigm[] = [
  MUTATED_PLURALS,
  COMPARATIVES,
  changing([[/([^aeiouyæøå])$/, "$1"]], "(?:e[nt]|ene|(?<=er)n?e)?s?"),
];

export const NORWEGIAN: Paradigm[] = [
  ...DANISH,
  changing(
    [
      [/(h|t|r|str)[aå]n([dn])$/, "$1en$2"],
      [/bok$/, "bøk"],
    ],
    "enes?",
  ),
  // Only a noun with a form in -en takes this plural: "deler" belongs to "del", but "spiller" not to "spill".
  { stems: (word, { knows }) => (knows(`${word}en`) ? [word] : []), endings: "ers?" },
];

export const SWEDISH: Paradigm[] = [
  MUTATED_PLURALS,
  COMPARATIVES,
  changing([[/([^aeiouyåäö])$/, "$1"]], "(?:e[nt])?s?"),
  changing([[/e$/, "e"]], "(?:[nt]|na|r|rna)?s?"),
  changing([[/are$/, "ar"]], "nas?"),
  // A noun with a form in -et has no plural ending: "delarna" belongs to "del", but "spelarna" not to "spel".
  {
    stems: (word, { knows }) => (/[^aeiouyåäö]$/.test(word) && !knows(`${word}et`) ? [word] : []),
    endings: "[ae]r(?:na)?s?",
  },
  // A noun in -an borrows its plural: "ansökan" and "ansökningar".
  changing([[/(....)an$/, "$1"]], "ningar(?:na)?s?"),
];
