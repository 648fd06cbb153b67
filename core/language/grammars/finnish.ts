import { anyOf, type Change, changed, type Paradigm, withChanges } from "./paradigm.ts";

const V = "[aeiouyäö]";
/**
 * Consonant gradation changes the consonants before the stem's last vowel. Each pair has the strong and the weak
 * grade.
 */
const GRADES = "kk:k pp:p tt:t nk:ng mp:mm lt:ll nt:nn rt:rr lk:lj rk:rj hk:hj k:v p:v t:d k:"
  .split(" ")
  .map((pair) => pair.split(":"));

function gradation(from: 0 | 1): (stem: string) => string[] {
  const changes = GRADES.map((pair): Change => {
    const before = pair[0].length === 1 ? "[aeiouyäölrh]" : ".";
    return [new RegExp(`(?<=.${before}|^${V})${pair[from]}(${V}|aa|ää|ee|ii|oi|öi)$`), `${pair[1 - from]}$1`];
  });
  return withChanges([...changes, from === 0 ? [/(?<=[aeo])ika$/, "ja"] : [/(?<=[aeo])je$/, "ike"]]);
}
const [weakened, strengthened] = [gradation(0), gradation(1)];

/** These stems have the grade of the nominative, and the weak one before most endings. */
const STRONG_STEMS: Change[] = [
  [new RegExp(`(${V})$`), "$1"],
  [/([^aeiouyäö])i$/, "$1e"],
  [/([aeiouyäölnr])si$/, "$1te"],
  [/([uy])([uy])s$|([aeiouyäö][uy])s$/, "$1$2$3te"],
  [/([aä])s$/, "$1nte"],
  [/([^aeiouyäö])$/, "$1i"],
  [/mpi$/, "mpa|mpä"],
];
/** These have the strong grade before nearly all endings, and the weak one in the nominative. */
const WEAK_STEMS: Change[] = [
  [/e$/, "ee"],
  [/([aäeiu])s$/, "$1$1"],
];
/**
 * A word with one of these endings loses its last consonant, takes the strong grade, and then adds the syllable given.
 */
const AFTER_GRADATION: [RegExp, string][] = [
  [/(?<=i)n$/, "me"],
  [/(?<=t[oö])n$/, "ma|mä"],
  [/(?<=[aäe])l$/, "le"],
  [/(?<=[aäe])r$/, "re"],
  [/(?<=[aäe])n$/, "ne|me"],
];
const FIXED_STEMS: Change[] = [
  [/nen$/, "se"],
  [/s$/, "kse"],
  [/ies$/, "iehe"],
  [/([uy])t$/, "$1e"],
  [/[uy]t$/, "ee"],
  [/([aä])t$/, "$1$1"],
  [/in$/, "impa|impä|imma|immä"],
  [/eli$/, "elje"],
];

function singularStems(word: string): string[] {
  return [
    ...changed(word, STRONG_STEMS).flatMap(weakened),
    ...changed(word, WEAK_STEMS).flatMap(strengthened),
    ...AFTER_GRADATION.flatMap(([last, added]) =>
      last.test(word)
        ? strengthened(word.slice(0, -1)).flatMap((stem) => added.split("|").map((end) => stem + end))
        : [],
    ),
    ...changed(word, FIXED_STEMS),
    // A term that is listed in the plural has its weak stem before the -t.
    ...changed(word, [[/(...[aeiouyäö])t$/, "$1"]]).flatMap(strengthened),
  ];
}

/** The plural's i changes the vowel before it, and these stems stop short of that i. */
const BEFORE_I: Change[] = [
  [/([^aeiouyäö][ouyöe]|[aeiouyäö][aeouyäö])$/, "$1"],
  [/[aäe]$/, ""],
  [/a$/, "o"],
  [/ä$/, "ö"],
  [/([^aeiouyäö])i$/, "$1e"],
  [/([aeiouyäö])[iuy]$/, "$1"],
  [/[iuy]([eoö])$/, "$1"],
  [/[tdnlr]e$/, "s"],
  [/([uy])[td]e$/, "$1ks"],
];

const POSSESSIVE = "(?:ni|si|ns[aä]|mme|nne)";
const CLITIC = "(?:kin|kaan|kään|h[aä]n|p[aä]s?|k[oö]s?)?";
const LOCAL = `(?:(?:ss|st|ll|lt|tt|n)[aä]|lle|ks[ie])(?:${POSSESSIVE}|[aäe]n)?`;
const LONG_VOWEL = "(?:(?<=a)a|(?<=ä)ä|(?<=e)e|(?<=i)i|(?<=o)o|(?<=ö)ö|(?<=u)u|(?<=y)y)";
const OWNED = `(?:n|${POSSESSIVE})`;
const SINGULAR = anyOf(
  `[nt]|${POSSESSIVE}|${LOCAL}|(?:[aä]|(?<=${V}{2})t[aä])(?:${POSSESSIVE}|[aä]n)?`,
  `(?:${LONG_VOWEL}|h${V}|see)${OWNED}`,
);
const PLURAL = anyOf(
  `i(?:n|${LOCAL}|(?:e|de|tte|i|hi|sii|ne)${OWNED}|neen|t?[aä](?:${POSSESSIVE}|[aä]n)?)`,
  `j(?:e${OWNED}|[aä](?:${POSSESSIVE}|[aä]n)?)`,
);
const NOMINAL = `(?:${SINGULAR}|${PLURAL})?`;

/** Each infinitive has a stem in a vowel, and some have one in a consonant too. */
function verbStems(word: string): string[] {
  const withEnd = (cut: number, ends: string): string[] =>
    strengthened(word.slice(0, -cut)).flatMap((stem) => ends.split("|").map((end) => stem + end));
  if (/[aeiouyäö]h?d[aä]$/.test(word))
    return changed(word, [
      [/d[aä]$/, ""],
      [/hd[aä]$/, "ke|e"],
    ]);
  if (/(?:ll|nn|rr|st)[aä]$/.test(word))
    return [...withEnd(3, `${word.at(-3)}e`), word.slice(0, -2), word.slice(0, -3)];
  if (/[aeiouyäö]t[aä]$/.test(word))
    return [...withEnd(2, `${word.at(-1)}|ne|tse|se`), word.slice(0, -2), word.slice(0, -1)];
  return /[^aeiouyäö][aeiouyäö][aä]$/.test(word) ? weakened(word.slice(0, -1)) : [];
}

const PERSON = "(?:n|t|mme|tte|v[aä]t)";
const VERBAL = [
  `${PERSON}|${LONG_VOWEL}|e?(?:i|isi|ne)${PERSON}?`,
  `k(?:aa|ää|oon|öön|o|ö)(?:mme)?|e(?:n|ss[aä](?:${POSSESSIVE}|[aä]n)?)`,
  `[nlrs]?[nlrs](?:[uy]t|e(?:e|(?=i)))${NOMINAL}|(?:[vm][aä]?|mise?)${NOMINAL}`,
  `e?(?:t?t|[dlnr])(?:aan|ään|[aä]|iin|[aä]isi(?:in)?|(?:[uy]|[aä]v[aä]?)${NOMINAL}|[aä]ess[aä]|[aä]kse${POSSESSIVE})`,
].join("|");

export const FINNISH: Paradigm[] = [
  { stems: singularStems, endings: `(?:${SINGULAR}|(?:mp[iaä]|mm[aä]?|mp)${NOMINAL})?${CLITIC}` },
  {
    stems: (word) => singularStems(word).flatMap((stem) => changed(stem, BEFORE_I)),
    endings: `(?:${PLURAL}|im[mp][aä]?${NOMINAL}|e(?:mp[iaä]|mm[aä]?|mp)${NOMINAL})${CLITIC}`,
  },
  {
    // The partitive and the genitive plural may follow a consonant: "laitetta", "naisten", "kättä".
    stems: withChanges([
      [/nen$/, "s"],
      [/e$/, "et"],
      [/([hlnrs])i$/, "$1"],
      [/[pk]si$/, "s"],
      [/mi$/, "n"],
      [/si$|(?<=[uy])s$/, "t"],
    ]),
    endings: `(?:(?<!${V})(?:t[aä](?:${POSSESSIVE}|[aä]n)?|te${OWNED}))?${CLITIC}`,
  },
  {
    stems: (word) =>
      verbStems(word).flatMap(
        withChanges([
          [/[aäei]$/, ""],
          [/a$/, "o"],
          [/[tdnlr][aä]$/, "s"],
          [/[iuy]([eoö])$/, "$1"],
        ]),
      ),
    endings: `(?:${VERBAL})${CLITIC}`,
  },
  { stems: verbStems, endings: `(?<=${V})` },
];
