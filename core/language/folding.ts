/**
 * Folding removes the differences of spelling that a reader would not notice, so that equal words become equal strings.
 * `normalize` works on a whole text before it is cut into tokens, and `foldWord` on each token.
 */
const APOSTROPHES = /[`´ʻʼ‘’‛′]/g;
const HYPHENS = /[\u2010-\u2015\u2212]/g;
/** Zero-width characters, soft hyphens, direction marks and variation selectors. */
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;
/** What NFKC may join to the character before: marks, Hangul vowels and finals, half-width voicing marks. */
const JOINING = "[\\p{M}\\p{Default_Ignorable_Code_Point}\\u1160-\\u11ff\\uff9e\\uff9f]";
/** Sorting marks takes quadratic time, so a pile of more than 30 is cut up, as in Unicode's stream-safe format. */
const CLUSTER = `(?:เเ|ເເ|.)${JOINING}{0,30}`;
/** These stay as they are where nothing joins them, so they are taken a run at a time. */
const STABLE = "[ -~À-ÿА-я、。\\u4e00-\\u9fff]";
const RUN_OR_CLUSTER = new RegExp(`(${STABLE}+)(?!${JOINING})|${CLUSTER}`, "gsu");
/** This test rules out most texts far more quickly than `PILE` does. */
const MAY_PILE = /[\u0300-\uffff\xad]{31}/;
const PILE = new RegExp(`${JOINING}{31}`, "u");
/** Most Western text has none of these, and what is left is folded already. */
const MAY_CHANGE = /[^ -_a-~À-ÿ“”„]/;
/** Ukrainian and Belarusian write an apostrophe inside words. It becomes the letter ʼ, so that it splits none. */
const CYRILLIC_APOSTROPHE = /(?<=\p{Script=Cyrillic})'(?=[яюєїеёі])/giu;
/** In Thai and Lao, people type the vowel ae as two e's, and the ring of the vowel am before the tone mark. */
const TYPED_VOWELS = /เเ|ເເ|([\u0e4d\u0ecd])([\u0e48-\u0e4b\u0ec8-\u0ecb])/g;

interface Normalized {
  text: string;
  /** For each unit of `text`, the stretch of the original that it came from. Left out when no character has moved. */
  origins?: { starts: number[]; ends: number[] };
}

/** Unifies Unicode's variants and punctuation, and says where each character came from. */
export function normalize(original: string): Normalized {
  if (!MAY_CHANGE.test(original)) return { text: original };
  const unified = unifyPunctuation(original);
  const hasPile = MAY_PILE.test(unified) && PILE.test(unified);
  if (!hasPile && compose(unified) === unified) return { text: unified };

  const pieces: string[] = [];
  const origins: Normalized["origins"] = { starts: [], ends: [] };
  for (const { 0: cluster, 1: run, index } of unified.matchAll(RUN_OR_CLUSTER)) {
    const piece = run ?? compose(cluster);
    pieces.push(piece);
    for (let unit = 0; unit < piece.length; unit++) {
      origins.starts.push(run ? index + unit : index);
      origins.ends.push(index + (run ? unit + 1 : cluster.length));
    }
  }
  // NFKC makes some apostrophes and hyphens of its own, from their full-width and small forms.
  return { text: unifyPunctuation(pieces.join("")), origins };
}

function compose(text: string): string {
  return text.replace(INVISIBLE, "").normalize("NFKC").replace(TYPED_VOWELS, spellVowel);
}

function spellVowel(typed: string, ring?: string, tone?: string): string {
  if (ring) return tone + ring;
  return typed === "เเ" ? "แ" : "ແ";
}

function unifyPunctuation(text: string): string {
  return text.replace(APOSTROPHES, "'").replace(HYPHENS, "-").replace(CYRILLIC_APOSTROPHE, "ʼ");
}

/** These languages pair I with ı, and İ with i. */
const DOTLESS_I = new Set(["tr", "az"]);

/** Gives a rule that replaces each key by its value. */
function replacing(table: Record<string, string>): (word: string) => string {
  const letters = new RegExp(Object.keys(table).join("|"), "g");
  return (word) => word.replace(letters, (letter) => table[letter]);
}

/** Gives a rule that drops these marks, also from the letters that have them built in. */
function dropping(marks: RegExp): (word: string) => string {
  return (word) => word.normalize("NFD").replace(marks, "").normalize("NFC");
}

/**
 * These hold in every language. Capitals have no ß and no final sigma, and Hebrew's final letters change with an
 * ending.
 */
const commonLetters = replacing({
  ...{ ß: "ss", œ: "oe", i̇: "i", ς: "σ" },
  ...{ ך: "כ", ם: "מ", ן: "נ", ף: "פ", ץ: "צ", "׳": "'", "״": '"' },
  ...{ أ: "ا", إ: "ا", آ: "ا", ٱ: "ا", ـ: "" },
});
/**
 * Hebrew and Arabic vowel points are optional, and so are stress marks in Cyrillic. Greek drops its own in capitals.
 */
const OPTIONAL_MARKS = new RegExp(
  [
    "[\\u0591-\\u05bd\\u05bf\\u05c1\\u05c2\\u05c4\\u05c5\\u05c7\\u064b-\\u0652\\u0670]",
    "(?<=[аеёиоуыэюяіїєъ])[\\u0300\\u0301]",
    "(?<=\\p{Script=Greek}\\p{M}*)[\\u0300-\\u0345]",
  ].join("|"),
  "gu",
);
const MAY_HAVE_MARKS = /[\u0300-\u03ff\u0450\u045d\u0591-\u05c7\u064b-\u0670\u1f00-\u1fff]/;
const withoutMarks = dropping(OPTIONAL_MARKS);

const ligatures = replacing({ æ: "ae" });
const dottedE = replacing({ ё: "е" });
const persianLetters = replacing({ ي: "ی", ى: "ی", ك: "ک" });
/** Dictionaries of these languages mark stress or pitch on vowels, and running text does not. */
const withoutStress = dropping(/(?<=[aeiouyr]\p{M}*)[\u0300\u0301\u0302\u0303\u030f\u0311]/gu);
/**
 * Hindi has a dot for a nasal before a consonant, and for the moon sign. The dot under a borrowed sound is optional.
 */
const hindiLetters = (word: string): string =>
  word.replace(/[ङञणन]्(?=[क-घच-झट-ढत-धस])|म्(?=[प-भ])|\u0901/g, "\u0902").replace(/(?<=[कखगजफ])\u093c/g, "");

const OWN_RULES = new Map(
  Object.entries({
    be: dottedE,
    bs: withoutStress,
    en: ligatures,
    fa: persianLetters,
    fr: ligatures,
    hi: hindiLetters,
    hr: withoutStress,
    la: ligatures,
    lt: withoutStress,
    ro: replacing({ ş: "ș", ţ: "ț" }),
    ru: dottedE,
    sl: withoutStress,
    sr: withoutStress,
    tr: replacing({ â: "a", î: "i", û: "u" }),
    ur: persianLetters,
  }),
);

/** Folds the case, the optional marks and the interchangeable letters of normalized text. */
export function foldWord(word: string, code: string): string {
  const lower = DOTLESS_I.has(code) ? word.toLocaleLowerCase(code) : word.toLowerCase();
  if (!/[^\0-~]/.test(lower)) return lower;
  const common = commonLetters(MAY_HAVE_MARKS.test(lower) ? withoutMarks(lower) : lower);
  return OWN_RULES.get(code)?.(common) ?? common;
}

/** Gives each folded word that a written one may stand for. In Turkish, the I of a foreign name is a capital i. */
export function spellingsOf(word: string, code: string): string[] {
  const folded = foldWord(word, code) || word;
  return DOTLESS_I.has(code) && word.includes("I") ? [folded, foldWord(word.replaceAll("I", "i"), code)] : [folded];
}
