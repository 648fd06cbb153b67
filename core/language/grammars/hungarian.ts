import { anyOf, type Change, changed, irregular, type Paradigm, withChanges } from "./paradigm.ts";

const LINK = "(?:(?<![aáeéiíoóöőuúüű])[aeoö])?";
/** The v of -val and -vá becomes a copy of the consonant before it. */
const ASSIMILATED = anyOf(
  ...[..."bcdfghjklmnprstvxyz"].map((letter) => `(?<=${letter})${letter}`),
  "v|(?<=[sh])[sz]z?",
);
const CASE = anyOf(
  `${LINK}[tn]|n[ae]k|b[ae]n?|b[óő]l|r[ae]|r[óő]l|n[áé]l|h[oeö]z|t[óő]l|ig|ért|ként`,
  "kor|[uü]l",
  `(?:${ASSIMILATED}|(?<=ssz|ccs|ggy|lly|nny|tty|zzs|([b-z])\\1))(?:[ae]l|[áé])`,
  "",
);
const OWNER = anyOf(
  `${LINK}[md]|j?[aeáé]|[uü]?nk|${LINK}t[oeö]k|j?[uü]k`,
  "(?:j?[ae]|(?<=[aáeéiíoóöőuúüű]))i(?:[mdk]|nk|t[oe]k)?",
);
const NOMINAL = `(?:${LINK}k|${OWNER})?(?:é(?=.))?${CASE}`;

const NOUN_STEMS: Change[] = [
  [/a$/, "á"],
  [/e$/, "é"],
  [/o$/, "ó"],
  [
    /([^aáeéiíoóöőuúüű])(cs|gy|ly|ny|sz|ty|zs)$|([aáeéiíoóöőuúüű])(c(?=s)|[glnt](?=y)|s(?=z)|z(?=s))(.)$/,
    "$1$2$3$4$4$5",
  ],
];
/** These stems stand only before a vowel: "kéz" and "kezek", "dolog" and "dolgok", "idő" and "ideje". */
const BOUND_STEMS: Change[] = [
  [/[aeoö]([lmrgnk]|ly)$/, "$1"],
  [/her$/, "rh"],
  ...[..."áéíúű"].map((long, index): Change => [new RegExp(`${long}([^aáeéiíoóöőuúüű]{1,2})$`), `${"aeiuü"[index]}$1`]),
  [/ő$/, "ej|öv"],
  [/ó$/, "aj|av|ov"],
  [/ű$/, "űv|üv"],
  [/[uú]$/, "v|"],
];

const irregularVerb = irregular(`
  tesz te té ten tev tegy, vesz ve vé ven vev vegy, visz vi vin viv vigy, hisz hi hin higgy, lesz le len legy,
  eszik e en ev egy, iszik i in iv igy, megy men mész, jön jö jöv jöj, van vol vagy`);
const PREVERB = /^(?:meg|el|ki|be|fel|le|át|rá|össze|vissza|hozzá|elő)?/;

function verbStems(word: string): string[] {
  const base = word.replace(PREVERB, "");
  const stem = word.replace(/(..)(?:ik|[ae]?ni)$/, "$1");
  return [
    ...withChanges([
      [/[eoö]([zgl])$/, "$1"],
      [/sz$/, "d|v|ssz"],
      [/s?z?t$/, "s|ss|ssz"],
    ])(stem),
    ...irregularVerb(base).map((form) => word.slice(0, -base.length) + form),
  ];
}

const PERSON =
  "(?:[oeö]?[kmdln]|[ae][mdl]|[áé][kl]|[ae]|[uü]n?k|[oeöaáé]?t[oeö]k|[ae]?n?[ae]k|l[ae]k|[áé]n[ak]|[áé]n[ae]k)?";
/** The past, the conditional and the imperative. */
const TENSE = "(?:[oeö]?tt?|[ae]?n|j|(?<=[sz])[sz])?";
const NON_FINITE = "[ae]?ni[ae]?|[ae]?ni?[uü]n?k|v[ae]";

export const HUNGARIAN: Paradigm[] = [
  { stems: withChanges(NOUN_STEMS), prefixes: "(?:leg(?=.*bb))?", endings: `(?:[aeo]?bb)?${NOMINAL}` },
  { stems: (word) => changed(word, BOUND_STEMS), endings: `(?=[aáeéoöuü])${NOMINAL}` },
  // The last noun of a compound term may have a possessive ending, and a term may be listed in the plural.
  { stems: (word) => changed(word, [[/(...)[aeoö]k$/, "$1"]]), endings: `(?=.)${NOMINAL}|` },
  {
    stems: verbStems,
    endings: `(?:h[ae]t)?(?:ik|[ae]?sz|i(?:tek)?|${TENSE}${PERSON}|${NON_FINITE})`,
  },
];
