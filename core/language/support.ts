/** How each language's word forms are found. docs/languages.md has the same list for users. */

import { ARABIC } from "./grammars/arabic.ts";
import { BASQUE } from "./grammars/basque.ts";
import { BRETON_MUTATIONS, IRISH, IRISH_MUTATIONS, WELSH, WELSH_MUTATIONS } from "./grammars/celtic.ts";
import { ENGLISH } from "./grammars/english.ts";
import { ESTONIAN } from "./grammars/estonian.ts";
import { FINNISH } from "./grammars/finnish.ts";
import { GEORGIAN } from "./grammars/georgian.ts";
import { AFRIKAANS, DUTCH, DUTCH_PARTICLES, GERMAN, GERMAN_PARTICLES, type Particles } from "./grammars/germanic.ts";
import { GREEK } from "./grammars/greek.ts";
import { HEBREW } from "./grammars/hebrew.ts";
import { HUNGARIAN } from "./grammars/hungarian.ts";
import { BENGALI, GUJARATI, HINDI, MARATHI, PUNJABI, URDU } from "./grammars/indic.ts";
import {
  type CompoundRules,
  DUTCH_COMPOUNDS,
  ESTONIAN_COMPOUNDS,
  FINNISH_COMPOUNDS,
  GERMAN_COMPOUNDS,
  HUNGARIAN_COMPOUNDS,
  ICELANDIC_COMPOUNDS,
  KOREAN_COMPOUNDS,
  NORDIC_COMPOUNDS,
} from "./grammars/joining.ts";
import { KOREAN } from "./grammars/korean.ts";
import { DANISH, NORWEGIAN, SWEDISH } from "./grammars/nordic.ts";
import { type Change, changed, type Paradigm } from "./grammars/paradigm.ts";
import { PERSIAN } from "./grammars/persian.ts";
import { CATALAN, ITALIAN, PORTUGUESE, ROMANIAN, SPANISH } from "./grammars/romance.ts";
import { ALBANIAN, ESPERANTO, LITHUANIAN, MALAY } from "./grammars/short.ts";
import { BELARUSIAN, BULGARIAN, MACEDONIAN, SERBO_CROATIAN, SLOVAK, SLOVENE } from "./grammars/slavic.ts";
import { TAMIL } from "./grammars/tamil.ts";
import { AZERBAIJANI, KAZAKH, TURKISH, UZBEK } from "./grammars/turkish.ts";

/**
 * The dictionaries, by the name of their npm package. Each has the flags of its affix file that derive other words,
 * such as the Spanish A, which makes "organización" of "organizar".
 */
export const DICTIONARIES: Record<string, string> = {
  be: "",
  bg: "",
  br: "",
  ca: "",
  cs: "C",
  cy: "",
  da: "",
  de: "F M J B",
  es: "A B C F H J K L M N O P Q T U",
  et: "",
  fr: "",
  fur: "",
  ga: "",
  gl: "",
  hr: "UR UV UQ UJ UI UH UG UA TQ TP TO TM",
  hu: "",
  hy: "",
  is: "",
  it: "Y",
  ka: "",
  la: "t",
  lb: "",
  lt: "",
  lv: "J j P p R r T t",
  mn: "",
  nb: "t u v w x y Y Z",
  nl: "",
  nn: "t u x y Y Z",
  pl: "i j",
  pt: "G J K L M O P Q R S T U V W X Y Z 1 2 3 4 j",
  ro: "",
  ru: "",
  sk: "",
  sl: "W",
  sv: "T",
  tk: "",
  uk: "",
};

export interface Support {
  /**
   * Raise it with any change that can alter an outcome in this language, such as a newer dictionary. The default is 2.
   */
  version?: number;
  /** The dictionary that gives a word's lemmas. */
  dictionary?: string;
  /** A dictionary that only tells which words exist, for finding the parts of compounds. */
  lexicon?: string;
  grammar?: Paradigm[];
  /** Snowball decides alone. */
  isStemmed?: boolean;
  /** Writes a word in the script of the dictionary and the grammar. */
  transliterate?: (word: string) => string;
  /** Gives the words that a word may be without an inflecting prefix. */
  plainForms?: (word: string) => string[];
  /** Where the dictionary lists a verb's stems as separate entries, a term of this shape is matched by Snowball too. */
  infinitive?: RegExp;
  /** Makes, from a term, the entries under which the dictionary lists some of its forms, such as its participles. */
  relatedEntries?: Change[];
  /** A term of this shape is a verb, and the nouns that the dictionary derives from it are its forms. */
  hasVerbalNouns?: RegExp;
  /** The grammar declines a term of one word in this shape, so it is taken for no form, and nothing is guessed. */
  declinedByGrammar?: RegExp;
  /**
   * The dictionary leaves out endings of a noun where a verb has the same forms, so every word's lemma is guessed too.
   */
  lacksEndings?: boolean;
  compounds?: CompoundRules;
  particles?: Particles;
  /** Nouns are capitalised, so a word in lower case that can be a verb is no noun. */
  capitalisesNouns?: boolean;
}

/** Gives a rule that takes a prefix off, or puts back the letter that it changed. */
function without(...changes: Change[]): Support["plainForms"] {
  return (word) => changed(word, changes);
}

const SERBIAN_LETTERS = new Map(
  "аa бb вv гg дd ђđ еe жž зz иi јj кk лl љlj мm нn њnj оo пp рr сs тt ћć уu фf хh цc чč џdž шš"
    .split(" ")
    .map((pair) => [pair[0], pair.slice(1)]),
);
const serboCroatian: Support = {
  dictionary: "hr",
  grammar: SERBO_CROATIAN,
  declinedByGrammar: /..ost$/,
  transliterate: (word) => word.replace(/[а-џ]/g, (letter) => SERBIAN_LETTERS.get(letter) ?? letter),
  plainForms: without([/^naj/, ""]),
  // The dictionary lists participles, and some adjectives under their definite form.
  relatedEntries: [
    [/(..)iti$/, "$1en|$1jen|$1ljen"],
    [/(..)a([knrv])$/, "$1$2i"],
  ],
};

/** A guess would take "spelare" for the comparative of "spel". A term in a vowel may be a verb, which needs guesses. */
function nordic(dictionary: string, grammar: Paradigm[]): Support {
  const declinedByGrammar = dictionary === "sv" ? /[^aiouyåäö]$/ : /[^aeiouyæøå]$/;
  return { dictionary, grammar, declinedByGrammar, compounds: NORDIC_COMPOUNDS };
}

/** In the Romance languages of Spain and Portugal, a word of this shape is no infinitive. */
const NO_INFINITIVE = /(?<![aeiô]r|por|[^aeiou]re)$/;

export const SUPPORT = new Map<string, Support>(
  Object.entries({
    af: { grammar: AFRIKAANS },
    ar: { grammar: ARABIC },
    az: { grammar: AZERBAIJANI },
    be: { dictionary: "be", grammar: BELARUSIAN, plainForms: without([/^ў/, "у"]) },
    bg: { dictionary: "bg", grammar: BULGARIAN },
    bn: { grammar: BENGALI },
    br: { dictionary: "br", plainForms: without(...BRETON_MUTATIONS) },
    bs: serboCroatian,
    ca: { dictionary: "ca", grammar: CATALAN, declinedByGrammar: NO_INFINITIVE, lacksEndings: true },
    cs: {
      dictionary: "cs",
      plainForms: without([/^nej/, ""], [/([aáeě]n|[iuy]t)[aoiy]?$/, "$1ý"], [/án[aoiy]?$/, "aný"]),
      relatedEntries: [[/^(.+(?:[aáeěiíuy]t|[cs]t|ci))$/, "ne$1"]],
    },
    cy: { dictionary: "cy", grammar: WELSH, plainForms: without(...WELSH_MUTATIONS) },
    da: nordic("da", DANISH),
    de: {
      dictionary: "de",
      grammar: GERMAN,
      particles: GERMAN_PARTICLES,
      capitalisesNouns: true,
      compounds: GERMAN_COMPOUNDS,
    },
    el: { grammar: GREEK },
    en: { grammar: ENGLISH },
    eo: { grammar: ESPERANTO },
    es: { dictionary: "es", grammar: SPANISH, declinedByGrammar: NO_INFINITIVE },
    et: {
      grammar: ESTONIAN,
      lexicon: "et",
      compounds: ESTONIAN_COMPOUNDS,
    },
    eu: { grammar: BASQUE },
    fa: { grammar: PERSIAN },
    fi: {
      grammar: FINNISH,
      compounds: FINNISH_COMPOUNDS,
    },
    fr: { dictionary: "fr" },
    fur: { dictionary: "fur" },
    ga: { dictionary: "ga", grammar: IRISH, plainForms: without(...IRISH_MUTATIONS) },
    gl: { dictionary: "gl", grammar: PORTUGUESE, declinedByGrammar: NO_INFINITIVE },
    gu: { grammar: GUJARATI },
    he: { grammar: HEBREW },
    hi: { grammar: HINDI },
    hr: serboCroatian,
    hu: {
      grammar: HUNGARIAN,
      lexicon: "hu",
      compounds: HUNGARIAN_COMPOUNDS,
    },
    hy: { dictionary: "hy" },
    id: { grammar: MALAY },
    is: { dictionary: "is", compounds: ICELANDIC_COMPOUNDS },
    it: {
      dictionary: "it",
      grammar: ITALIAN,
      declinedByGrammar: /(?<![aeir]re|rsi)$/,
      lacksEndings: true,
      relatedEntries: [
        [/(..[ai])re$/, "$1to"],
        [/ere$/, "uto"],
      ],
    },
    ka: { dictionary: "ka", grammar: GEORGIAN },
    kk: { grammar: KAZAKH },
    ko: {
      grammar: KOREAN,
      compounds: KOREAN_COMPOUNDS,
    },
    la: { dictionary: "la" },
    lb: { dictionary: "lb" },
    lt: {
      dictionary: "lt",
      grammar: LITHUANIAN,
      declinedByGrammar: /[iy]mas(?:is)?$/,
      infinitive: /ti$|(?:y|uo|in|au)tis$/,
      relatedEntries: [[/^(.+ti)$/, "ne$1"]],
    },
    lv: {
      dictionary: "lv",
      plainForms: without([/^vis(?=.*āk)/, ""], [/^jā/, ""]),
      relatedEntries: [[/^(.+(?:[āēīo]t|ties))$/, "ne$1"]],
    },
    mk: { grammar: MACEDONIAN },
    mn: { dictionary: "mn" },
    mr: { grammar: MARATHI },
    ms: { grammar: MALAY },
    nb: nordic("nb", NORWEGIAN),
    ne: { isStemmed: true },
    nl: {
      grammar: DUTCH,
      lexicon: "nl",
      particles: DUTCH_PARTICLES,
      compounds: DUTCH_COMPOUNDS,
    },
    nn: nordic("nn", NORWEGIAN),
    no: nordic("nb", NORWEGIAN),
    pa: { grammar: PUNJABI },
    pl: { dictionary: "pl", plainForms: without([/^naj/, ""]), hasVerbalNouns: /[^ś]ć$|[^o]ść$/ },
    pt: { dictionary: "pt", grammar: PORTUGUESE, declinedByGrammar: NO_INFINITIVE, lacksEndings: true },
    ro: { dictionary: "ro", lacksEndings: true, grammar: ROMANIAN },
    ru: {
      dictionary: "ru",
      // The dictionary lists each participle as an adjective.
      relatedEntries: [
        [/([ая])ть(ся)?$/, "$1ющий$2|$1вший$2|$1нный$2|$1емый$2|$1щий$2"],
        [/овать(ся)?$/, "ующий$1|уемый$1"],
        [/([еи])ть(ся)?$/, "ящий$2|ащий$2|$1вший$2|енный$2|ленный$2|имый$2"],
        [/(..[иуы])ть(ся)?$/, "$1тый$2|$1вший$2"],
        [/[дз]ить$/, "женный|жденный"],
        [/тить$/, "ченный|щенный"],
        [/сить$/, "шенный"],
      ],
    },
    sk: {
      dictionary: "sk",
      grammar: SLOVAK,
      plainForms: without([/^naj/, ""]),
      relatedEntries: [[/^(.+[aáeiíuúy]ť)$/, "ne$1"]],
    },
    sl: {
      dictionary: "sl",
      grammar: SLOVENE,
      lacksEndings: true,
      plainForms: without([/^naj/, ""]),
      // The dictionary lists a verb under its present tense, and an adjective under its genitive.
      relatedEntries: [
        [/(.)([aei])ti$/, "$1$2m|$1im|$1em|$1jem"],
        [/[eo]vati$/, "ujem"],
        [/[ae]([klnr])$/, "$1ega"],
        [/([^aeou])i?$/, "$1ega"],
      ],
    },
    sq: { grammar: ALBANIAN },
    sr: serboCroatian,
    st: { isStemmed: true },
    sv: nordic("sv", SWEDISH),
    ta: { grammar: TAMIL },
    tk: {
      dictionary: "tk",
      relatedEntries: [
        [/p$/, "b"],
        [/t$/, "d"],
        [/k$/, "g"],
        [/ç$/, "j"],
      ],
    },
    tr: { grammar: TURKISH },
    uk: { dictionary: "uk" },
    ur: { grammar: URDU },
    uz: { grammar: UZBEK },
    yi: { isStemmed: true },
  }),
);
