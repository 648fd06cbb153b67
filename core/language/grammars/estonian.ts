import { anyOf, type Change, changed, type Paradigm, withChanges } from "./paradigm.ts";

const V = "[aeiouõäöü]";
/** Gradation changes the consonants at the end of a stem. Each pair has the strong and the weak grade. */
const GRADES =
  "kk:k pp:p tt:t ss:s ff:f šš:š k:g p:b t:d b:v ld:ll nd:nn rd:rr mb:mm lg:lj rg:rj d:j g:j sk:s ht:h hk:h d: g: b:"
    .split(" ")
    .map((pair) => pair.split(":"));

function gradation(from: 0 | 1): (stem: string) => string[] {
  const pairs = GRADES.filter((pair) => from === 0 || pair[1] !== "");
  return withChanges(pairs.map((pair) => [new RegExp(`(?<=.)${pair[from]}([lrv]?)$`), `${pair[1 - from]}$1`]));
}
const [weakened, strengthened] = [gradation(0), gradation(1)];

const withVowels = (stem: string, vowels = "aeiu"): string[] => [...vowels].map((vowel) => stem + vowel);

const GENITIVES: Change[] = [
  [/ne$/, "se"],
  [/([^aeiouõäöü])i$/, "$1e"],
  [/(.[aeiouõäöü])s$/, "$1kse|$1he"],
  [/([aeiouõäöü])si$/, "$1e|$1te"],
  [/([aeu])([aeu])s$/, "$1$2ne|$1$2e"],
  [/u[bg]([aiu])$/, "o$1|oo"],
  [/i[dg]([au])$/, "e$1|eo"],
  [/e$/, "me"],
  [/([hlnrs])i$/, "$1ja"],
  [/ae[gd]$/, "aja|aia"],
  [/([aeoäö])\1[dg]$/, "$1a|$1e"],
  [/([aä])[dg]([iu])$/, "$1e|$1o"],
  [/u[dg]e$/, "oe"],
  [/(.i)k$/, "$1kku"],
  [/ke$/, "kese"],
  [/ees$/, "ehe"],
];

/** Nothing in a nominative shows which vowel its genitive adds, so a word in a consonant is given all four. */
function vowelStems(word: string): string[] {
  const [, body, vowel] = /^(.*[^aeiouõäöü])([aeiu])s?$/.exec(word) ?? [];
  const contracted = /^(.*[^aeiouõäöü])[aei]([lrmnv])$/.exec(word);
  return [
    ...(new RegExp(`${V}$`).test(word) ? [word] : weakened(word).flatMap((stem) => withVowels(stem))),
    ...(body
      ? [...strengthened(body), ...weakened(body)].flatMap((stem) => [
          stem + vowel,
          `${stem}${vowel === "e" ? "me" : vowel}`,
        ])
      : []),
    ...(contracted
      ? [...weakened(contracted[1]), ...strengthened(contracted[1])].flatMap((stem) => withVowels(stem + contracted[2]))
      : []),
    ...changed(word, GENITIVES),
    // A term that is listed in the plural has its genitive before the -d.
    ...changed(word, [[/(...[aeiu])d$/, "$1"]]),
  ];
}

const CASE = "(?:sse|s|st|le|l|lt|ks|ni|na|ta|ga)?";
const CLITIC = "(?:[gk]i)?";
const NOMINAL = `(?:[td]|sid|(?:de|te)?${CASE}|id|i${CASE})`;

function verbStems(word: string): string[] {
  if (!/.ma$/.test(word)) return [];
  const stem = word.slice(0, -2);
  const [, body, vowel] = /^(.*?)([aeiu]?)$/.exec(stem) ?? [];
  const graded = [...weakened(body), ...strengthened(body)];
  return graded.flatMap((each) =>
    vowel
      ? [each + vowel, ...(vowel === "e" ? [each, each.replace(/l$/, "el")] : [])]
      : [each, ...withVowels(each, "ae")],
  );
}

const VERBAL = anyOf(
  "[ndb]|me|te|vad|(?:si?|ksi?|i|is)(?:n|d|me|te)?|ge|gu|ke|ku|gem",
  "[dtl]?(?:a|es|akse|i|ud|aks|agu)|ma(?:s|st|ks|ta)?|nud|nuks",
  `(?:[dt]a)?v(?:a${NOMINAL})?`,
);

export const ESTONIAN: Paradigm[] = [
  { stems: vowelStems, endings: `(?:${NOMINAL}|i?m(?:[aei]${NOMINAL})?)${CLITIC}` },
  {
    // The short plural takes the place of the stem's vowel: "aastail", "sõnu", "inimesi".
    stems: (word) => vowelStems(word).flatMap((stem) => changed(stem, [[/([^aeiouõäöü])[aeiu]$/, "$1"]])),
    endings: `(?:[eiu]|(?<=[sk])[ei]${CASE}|eid|ei${CASE}|[ei]m(?:[aei]${NOMINAL})?)${CLITIC}`,
  },
  {
    // The partitive and the plural may follow a consonant: "inimest", "keelte", "liiget".
    stems: withChanges([
      [/ne$|(?<=ke)$|ss$/, "s"],
      [/([aeiouõäöü])si$/, "$1t"],
      [/i$/, ""],
      [/([aeiouõäöü])\1s$/, "$1$1"],
    ]),
    endings: `(?:t|d|se|[td]e${CASE})?${CLITIC}`,
  },
  {
    stems: verbStems,
    endings: `${VERBAL}?${CLITIC}`,
  },
];
