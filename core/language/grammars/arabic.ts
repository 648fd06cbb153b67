import { type Change, changed, irregular, type Paradigm, withChanges } from "./paradigm.ts";

/** A conjunction, then a preposition, then the article, which loses its alif after li-. */
const BEFORE_NOUN = "[وف]?(?:[بكل]|[بك]?ال|لل)?";
const PRONOUN = "(?:ه|ها|هم|هما|هن|ك|كم|كما|كن|نا|ني)";

/** In a word's shape, R stands for any letter, and C for one that is no long vowel and no feminine ending. */
const shape = (pattern: string): RegExp =>
  new RegExp(`^${pattern.replaceAll("C", "([^اوية])").replaceAll("R", "(.)")}$`);

/**
 * A broken plural puts the consonants of its singular into another pattern. These are the regular pairs of patterns
 * that Persian and Urdu have borrowed too. Each has an example of a plural.
 */
const BORROWED_PLURALS: Change[] = [
  [shape("RCR"), "ا$1$2ا$3|$1$2و$3"], // أهداف, علوم
  [shape("اCR"), "ا$1ا$2"], // آثار
  [shape("R[اوي]R"), "ا$1وا$2|ا$1يا$2|$1يو$2"], // أسواق, أعياد, بيوت
  [shape("RC"), "$1$2و$2|ا$1$2ا$2"], // حقوق, أسرار
  [shape("RC[ويى]"), "ا$1$2اء"], // أعضاء
  [shape("RRRCة?"), "$1$2ا$3$4"], // مصانع
  [shape("RC[اوي]Rة"), "$1$2ائ$3|$1$2اي$3"], // نتائج
  [shape("RCيC"), "$1$2$3اء"], // وزراء
  [shape("RاRRة?"), "$1وا$2$3"], // عوامل
  [shape("RاCة"), "$1وا$2"], // مواد
  [shape("RRR[اوي]Rة?"), "$1$2ا$3ي$4"], // مشاريع
  [shape("RاR[وي]R"), "$1وا$2ي$3"], // قوانين
];
const BROKEN_PLURALS: Change[] = [
  ...BORROWED_PLURALS,
  [shape("RCRة?"), "$1$2ا$3"], // جبال, لجان
  [shape("RCR"), "ا$1$2$3|$1$2$3ان"], // أشهر, بلدان
  [shape("RRRة"), "$1$2$3"], // دول
  [shape("RC[اوي]C"), "ا$1$2$3ة|$1$2$3"], // أجهزة, كتب
  [shape("RCيC"), "$1$2ا$3|ا$1$2$3اء"], // كبار, أصدقاء
  [shape("RCاء"), "ا$1$2ية"], // أدوية
  [shape("RCية"), "$1$2ايا"], // قضايا
  [shape("RاRR"), "$1$2ا$3"], // عمال
  [shape("RاRي"), "$1$2اة"], // قضاة
  [shape("RائR"), "$1ا$2ة|$1وا$2"], // قادة, نواب
  [shape("RRRى"), "$1$2ا$3ي|$1$2ا$3"], // مباني
  [shape("RRن?اRR"), "$1$2ا$3$4"], // برامج
];

const irregularPlural = irregular(`
  يوم ايام, سنة سنين سنون, مدينة مدن, صحيفة صحف, سفينة سفن, قوة قوى, قرية قرى, رئيس رؤساء, ارض اراضي اراض, راي اراء,
  شيء اشياء, اسم اسماء, ابن ابناء, اب اباء, اخ اخوة اخوان, امراة نساء, ماء مياه, طالب طلبة, راس رؤوس, شان شؤون,
  سؤال اسئلة, يد ايدي, قتيل قتلى, جريح جرحى, مريض مرضى, اسير اسرى, جندي جنود, فكرة افكار, مباراة مباريات`);

/** Gives the Arabic plurals of a word in Persian letters, where `heh` is written for the feminine ending. */
export function borrowedPlurals(heh: string): (word: string) => string[] {
  return (word) => {
    const arabic = (word.endsWith(heh) ? `${word.slice(0, -1)}ة` : word).replaceAll("ی", "ي");
    return changed(arabic, BORROWED_PLURALS)
      .map((plural) => plural.replaceAll("ي", "ی"))
      .flatMap(withChanges([[/ء$/, ""]]));
  };
}

/** A term may be listed with its article. */
const bare = withChanges([[/^ال(...+)$/, "$1"]]);
/** A last letter is written otherwise before an ending, and many write a last ي without its dots. */
const respelt = withChanges([
  [/ى$/, "ا|ي"],
  [/ي$/, "ى"],
  [/ء$/, "ؤ|ئ"],
]);

export const ARABIC: Paradigm[] = [
  {
    stems: (word) => bare(word).flatMap(respelt),
    prefixes: BEFORE_NOUN,
    endings: `(?:ا|ان|ون|ين|(?<=ي)ة|ات${PRONOUN}?|[وي]?${PRONOUN}|(?<=ي)و)?`,
  },
  // A participle's plural loses its ن before another noun, and never has the article there: "مواطنو الدولة".
  { stems: (word) => (/^م....+$/.test(word) ? [word] : []), prefixes: "[وف]?[بكل]?", endings: "[وي]" },
  {
    stems: (word) =>
      bare(word)
        .flatMap((each) => [...changed(each, BROKEN_PLURALS), ...irregularPlural(each)])
        .flatMap(withChanges([[/ة$/, "ت"]]))
        .flatMap(respelt),
    prefixes: BEFORE_NOUN,
    endings: `(?:ا|${PRONOUN})?`,
  },
  {
    // The feminine ة becomes ت before an ending, and gives way to the plural's ات.
    stems: (word) => bare(word).flatMap((each) => changed(each, [[/(..)(?:ة|ات)$/, "$1"]])),
    prefixes: BEFORE_NOUN,
    endings: `ة|ت(?:ان|ين|ي|ا|ي?${PRONOUN})|و?ات(?:ي|${PRONOUN})?`,
  },
  {
    // An adjective in the shape of a participle or of فعيل agrees with a feminine noun. Nouns of place are shorter.
    stems: (word) => bare(word).filter((each) => /^(?:م....+|م[تؤ]..|..ي.|.ا..)$/.test(each)),
    prefixes: BEFORE_NOUN,
    endings: "ة|تان|تين",
  },
  // In a phrase, any word may be an adjective.
  { stems: bare, prefixes: BEFORE_NOUN, endings: "ة|تان|تين", needsPhrase: true },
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
