/**
 * The dictionaries of these languages conjugate well. They leave out a noun's plural where a verb has the same form,
 * and list irregular participles with nothing that ties them to their verbs.
 */
import { type Change, changed, changing, irregular, type Paradigm, withChanges } from "./paradigm.ts";

/** This gives a participle's other forms. The dictionary cannot, since it lists the participle only under its verb. */
const PARTICIPLE = changing([[/(..[aií]d|uest|iert|crit|uelt)o$/, "$1"]], "as?");

/**
 * An adjective in -o has a feminine, but a noun in -o has none: "porta" is no form of "porto". An adjective is told by
 * its adverb or its superlative.
 */
function feminine(endings: string): Paradigm {
  return {
    stems: (word, { knows }) =>
      changed(word, [[/(..)o$/, "$1"]]).filter((stem) =>
        ["amente", "ísimo", "íssimo", "issimo"].some((ending) => knows(stem + ending)),
      ),
    endings,
  };
}

export const SPANISH: Paradigm[] = [
  {
    // A term may be listed in the plural.
    stems: withChanges([
      [/(..)s$/, "$1"],
      [/(..[dlnrj])es$/, "$1"],
      [/ones$/, "ón"],
      [/ces$/, "z"],
    ]),
    endings: "(?:(?<=[aeiouáéó])s|(?<![aeiou])e?s)?",
  },
  PARTICIPLE,
  feminine("as?"),
];

/** Gives the paradigm of a noun's two numbers, from pairs such as `ão:ões`. A term may be listed in either. */
function numbers(pairs: string): Paradigm {
  const swap = (word: string, from: string, to: string): string[] =>
    word.endsWith(from) && word.length > from.length ? [word.slice(0, word.length - from.length) + to] : [];
  return {
    stems: (word) =>
      pairs.split(/\s+/).flatMap((pair) => {
        const [singular, plural] = pair.split(":");
        return [...swap(word, singular, plural), ...swap(word, plural, singular)];
      }),
    endings: "",
  };
}

/** Galician shares this grammar, and has the plurals in -ces and -les. */
export const PORTUGUESE: Paradigm[] = [
  numbers(`:s r:res z:zes z:ces l:les m:ns ão:ões ão:ães al:ais el:éis el:eis ol:óis ol:ois ul:uis il:is il:eis
    ês:eses és:eses ás:ases ís:íses iz:ízes eus:euses`),
  PARTICIPLE,
  feminine("as?"),
  changing(
    [
      [/(..[dst]or|nhol)$/, "$1"],
      [/(...)ês$/, "$1es"],
      [/(...(?:ic|iv|os|ári|óri|an))o$/, "$1"],
    ],
    "as?",
  ),
  // These participles are irregular: "aberto", "escrito", "proposto".
  changing(
    [
      [/brir$/, "bert"],
      [/screver$/, "scrit"],
      [/p[oô]r$/, "post"],
      [/(aceit|gast|pag|ganh|entreg)ar$/, "$1"],
      [/imprimir$/, "impress"],
      [/eleger$/, "eleit"],
    ],
    "[oa]s?",
  ),
];

export const CATALAN: Paradigm[] = [
  numbers(`:s a:es ca:ques ga:gues ça:ces ja:ges gua:gües qua:qües à:ans é:ens è:ens í:ins ó:ons ú:uns s:sos s:ssos
    ç:ços x:xos sc:scos st:stos xt:xtos ig:jos ig:itjos às:asos ès:esos és:essos ís:isos ís:ïsos ós:osos ús:usos
    igen:ígens amen:àmens omen:òmens`),
  // These are the shapes of participles and adjectives, which have a feminine.
  changing(
    [
      [/(..[aiïu])t$/, "$1d"],
      [/(..i)u$/, "$1v"],
      [/(..i)c$/, "$1c|$1qu"],
      [/(...)ós$/, "$1os"],
      [/(...)ari$/, "$1àri"],
      [/(...)ori$/, "$1òri"],
      [/(...)à$/, "$1an"],
      [/(..ert)$/, "$1"],
      [/(..[dt]or)$/, "$1"],
    ],
    "a|es",
  ),
  {
    stems: irregular(`
      fer fa fan faig fet feta fets fetes feia feien farà faran faci facin fent,
      ser és són era eren serà seran sigui siguin estat sigut, anar va van vaig anirà vagi`),
    endings: "",
  },
];

const ITALIAN_PLURALS: Change[] = [
  [/(..)[oe]$/, "$1i"],
  [/(.)io$/, "$1i"],
  [/([cg])o$/, "$1hi"],
  [/([^cg])a$/, "$1e"],
  [/([cg])a$/, "$1he"],
  [/([cg])ia$/, "$1e"],
  // These nouns in -a are masculine: "problemi", "artisti", "colleghi".
  [/([aeo]m|amm|asm|ism|lim|ist|[ai]ut|[no]et|let|ot|cid|iatr|metr|pap)a$/, "$1i"],
  [/(lleg|teg|arc|duc)a$/, "$1hi"],
  [/(bracci|dit|uov|labbr|oss|ginocchi|lenzuol|mur|pai|migliai|centinai|migli)o$/, "$1a"],
  [/uomo$/, "uomini"],
  [/^(al|arm)a$/, "$1i"],
  [/^dio$/, "dei"],
];

/** Each change gives the stem of a strong verb's participle, and of its past where that differs. */
const ITALIAN_STRONG_STEMS: Change[] = [
  [/([aeiou]|r)n?dere$/, "$1s"],
  [/(sp|sc)ondere$/, "$1ost"],
  [/chiedere$/, "chiest"],
  [/cedere$/, "cess"],
  [/vedere$/, "vist|vid"],
  [/([nlr])[gc]ere$/, "$1t|$1s"],
  [/gliere$/, "lt|ls"],
  [/(?:gg|(?<=scri)v)ere$/, "tt|ss"],
  [/durre$/, "dott|duss"],
  [/trarre$/, "tratt|trass"],
  [/porre$/, "post|pos"],
  [/mettere$/, "mess|mis"],
  [/primere$/, "press"],
  [/(p|ff)rire$/, "$1ert"],
  [/sumere$/, "sunt|suns"],
  [/solvere$/, "solt|sols"],
  [/muovere$/, "moss"],
  [/correre$/, "cors"],
  [/rompere$/, "rott|rupp"],
  [/cutere$/, "cuss"],
  [/manere$/, "mast|mas"],
  [/nascere$/, "nat|nacqu"],
  [/vivere$/, "vissut|viss"],
  [/([tv]en)[ei]re$/, "$1ut|$1n"],
];

export const ITALIAN: Paradigm[] = [
  changing(ITALIAN_PLURALS),
  // A term may be listed in the plural.
  changing([
    [/(...[^h])i$/, "$1o|$1e|$1io"],
    [/hi$/, "o"],
    [/he$/, "a"],
  ]),
  changing(
    [
      [/(..(?:[aiu]t|iv|os|ari|an|e|col))o$/, "$1"],
      [/(..ic)o$/, "$1|$1h"],
    ],
    "[ae]",
  ),
  feminine("a|h?e|h?issim[oaie]"),
  changing(ITALIAN_STRONG_STEMS, "[oaie]|ero"),
];

/** An ending in i softens the consonant before it: "student" and "studenți", "stradă" and "străzi". */
const softened = withChanges([
  [/d$/, "z"],
  [/t$/, "ț"],
  [/s$/, "ș"],
  [/[sș][tc]$/, "șt"],
  [/str$/, "ștr"],
]);
/** A feminine noun's plural and genitive change its vowel: "țară" and "țări", "fată" and "fete". */
const raised = withChanges([
  [/e?a([^aeiouăâî]+)$/, "ă$1|e$1"],
  [/oa([^aeiouăâî]*)$/, "o$1"],
  [/[ăâ]([^aeiouăâî]+)$/, "e$1|i$1"],
]);

export const ROMANIAN: Paradigm[] = [
  {
    stems: (word) =>
      changed(word, [[/(..)(?:ă|e|(?<=a)ie)$/, "$1"]])
        .flatMap(raised)
        .flatMap(softened),
    endings: "[ei](?:i|le|lor)?",
  },
  changing([[/([^aeiouăâî])u?$/, "$1"]], "ul|ului|uri(?:le|lor)?"),
  { stems: (word) => changed(word, [[/([^aeiouăâî])u?$/, "$1"]]).flatMap(softened), endings: "i(?:i|lor)?" },
  {
    stems: irregular(
      "om oameni, copil copii, zi zile ziua, mână mâini, soră surori, cap capete, cal cai, tânăr tineri",
    ),
    endings: "(?:i|le|lor)?",
  },
  changing([[/^(tată|papă)$/, "$1"]], "l|lui"),
  // The participle and the gerund are often entries of their own.
  changing(
    [
      [/(..[aiî])$/, "$1"],
      [/(..)ea?$/, "$1u"],
      [/a([^aeiou])e$/, "ă$1u"],
    ],
    "t[ăe]?|ți|nd",
  ),
  changing(
    [
      [/([^aeiou])[td]e$/, "$1s"],
      [/([aeiu])de$/, "$1s"],
      [/(n)ge$/, "$1s"],
      [/pune$/, "pus"],
    ],
    "[ăe]?",
  ),
];
