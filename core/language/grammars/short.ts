/** The languages whose inflection takes only a few lines to describe. */
import { changed, type Paradigm, withChanges } from "./paradigm.ts";

/** Gives the paradigm of the words that are listed with one of some endings, which the other endings replace. */
function replacing(listed: string, endings: string): Paradigm {
  const ending = new RegExp(`(?<=.)(?:${listed})$`);
  return { stems: (word) => changed(word, [[ending, ""]]), endings };
}

const adding = (endings: string): Paradigm => ({ stems: (word) => [word], endings: `(?:${endings})?` });

export const AFRIKAANS: Paradigm[] = [
  adding("s|ë|te|ste"),
  {
    stems: withChanges([
      [/([aeou])\1([^aeiou])$/, "$1$2"],
      [/([^aeiou][aeiou])([^aeiou])$/, "$1$2$2"],
      [/f$/, "w"],
      [/heid$/, "hed"],
    ]),
    endings: "e",
  },
  { stems: (word) => [`ge${word}`], endings: "(?:[dt]e)?" },
];

export const ALBANIAN: Paradigm[] = [
  adding("(?:i|u)(?:t|n)?|a(?:t|ve)?|e(?:t|ve|sh)?|ë(?:t|ve)?|t|n|s|ja|ve|të|së|në"),
  replacing("ë|e", "a|at|ave|ash|ja"),
];

export const BENGALI: Paradigm[] = [adding("(?:টি|টা|গুলি|গুলো|সমূহ|রা|েরা|দের)?(?:ের|র|য়ের|কে|ে|তে|য়|য়ে)?[ইও]?")];

export const ESPERANTO: Paradigm[] = [adding("j|n|jn"), replacing("i", "[aio]s|us?|[aio]n?taj?n?")];

export const HINDI: Paradigm[] = [
  adding("ों|ें|ओं|एं|एँ|यें|यों|यां|याँ"),
  replacing("ा", "े|ी|ों"),
  replacing("ी", "ियां|ियाँ|ियों"),
  replacing("ई", "इयां|इयाँ|इयों"),
  replacing("ू", "ुओं|ुएं|ुएँ"),
  replacing("ना", "(?:[नत](?:ा|े|ी|ीं)|कर|य?(?:ा|े|ी|ीं|ें)|ो|ओ|ई|ईं|ए|एं|एँ|िए|इए|िये|(?:े|ें|ए|एं|ूं|ूँ|ऊं|ऊँ|ो|ओ)ग[ाेी])?"),
];

/** The active prefix meN- swallows a root's first p, t, k or s. A term may be listed with it, or without. */
function malayRoots(word: string): string[] {
  const unprefixed = changed(word, [
    [/^(?:di|mem(?=[bfvp])|men(?=[cdjz])|meng|me(?=[lmnrwy]))/, ""],
    [/^mem(?=[aeiou])/, "p"],
    [/^men(?=[aeiou])/, "t"],
    [/^meng(?=[aeiou])/, "k"],
    [/^meny/, "s"],
  ]);
  return [word, ...unprefixed.filter((root) => root.length > 3)];
}

export const MALAY: Paradigm[] = [
  adding("(?:nya|ku|mu)?(?:lah|kah|pun)?"),
  {
    stems: (word) =>
      malayRoots(word).flatMap((root) =>
        changed(root, [
          [/^/, "di|me|mem|men|meng"],
          [/^p/, "mem"],
          [/^t/, "men"],
          [/^k/, "meng"],
          [/^s/, "meny"],
        ]),
      ),
    endings: "(?:kan|i)?(?:nya)?",
  },
];

export const PERSIAN: Paradigm[] = [
  adding("(?:ها|ان|یان|ات|تر|ترین)?(?:ی|یی|ای|ٔ|(?:ی|ا)?(?:م|ت|ش)|ی?(?:مان|تان|شان))?"),
  replacing("ه", "گان|ات|ۀ"),
  {
    // The present stem is regular in verbs in -idan, and often the past stem without its last letter.
    stems: (word) =>
      changed(word, [
        [/([دت])ن$/, "$1"],
        [/(..)ی?[دت]ن$/, "$1"],
        [/کردن$/, "کن"],
        [/شدن$/, "شو"],
        [/دادن$/, "ده"],
        [/ختن$/, "ز"],
        [/شتن$/, "ر"],
      ]),
    prefixes: "(?:ن?می|ب|ن)?",
    endings: "(?:م|ی|د|یم|ید|ند|ه(?:ام|ای|ایم|اید|اند)?)?",
  },
];

export const URDU: Paradigm[] = [
  adding("وں|یں|ئیں|ؤں|اں|ات"),
  replacing("ا|ہ", "ے|ی|وں|ات"),
  replacing("نا", "(?:[نت](?:ا|ے|ی|یں)|ی?ا|ے|ی|یں|و|ئے|ئی|ئیں)?"),
];

/** The number and the gender of nouns and adjectives in Spanish, Portuguese, Galician and Catalan. */
export const IBERIAN: Paradigm[] = [
  {
    stems: withChanges([
      [/(..)s$/, "$1"],
      [/(..[dlnrj])es$/, "$1"],
      [/(?:ones|ões|ons)$/, "ón|ão|ó"],
      [/ces$/, "z"],
      [/(..)es$/, "$1a"],
    ]),
    endings: "(?:(?<=[aeiouáéó])s|(?<![aeiou])e?s)?",
  },
  // A participle or an adjective that the dictionary makes from a verb has no entry to find its feminine by.
  { stems: (word) => changed(word, [[/(..[ai]d|uest|iert|crit|uelt)o$/, "$1"]]), endings: "as?" },
];

export const MACEDONIAN: Paradigm[] = [
  adding("о[твн]|[твн][ао]|[твн]е|(?:ови|еви|и|ја|иња|ишта)(?:[твн][аео])?|а"),
  {
    stems: (word) =>
      changed(word, [
        [/(..)[аоеи]$/, "$1"],
        [/ја$/, ""],
        [/к$/, "ц"],
        [/г$/, "з"],
        [/ј$/, ""],
      ]),
    endings: "(?:и|иња|ија|(?<!и)а)(?:[твн][аео])?",
  },
  {
    stems: withChanges([
      [/[аео]([клмнрц])$/, "$1"],
      [/жок$/, "шк"],
      [/(ск|шк|чк|н)и$/, "$1"],
    ]),
    prefixes: "(?:по|нај)?",
    endings: "(?:а|о|и)(?:[твн][аео])?|и?о[твн]|",
  },
  {
    stems: (word) => changed(word, [[/(..)[аеи]$/, "$1"]]),
    endings: "ам|аат|ат|[аеи](?:ш|ме|те|в|вме|вте|ше|а|л[аое]?|н[аои]?|јќи|ј|јте)",
  },
];

/** A few common nouns of Danish, Norwegian and Swedish change their vowel in the plural, also at the end of a compound. */
export const NORDIC_PLURALS: Paradigm[] = [
  {
    stems: (word) =>
      changed(word, [
        [/(h|t|r|l|str|br)[aå]n([dn])$/, "$1än$2er|$1en$2er|$1æn$2er"],
        [/man[dn]?$/, "män|menn|mænd"],
        [/(f|r|b|m)o([tdg])$/, "$1ötter|$1øtter|$1ødder|$1ø$2er|$1ö$2er"],
        [/bok$/, "böcker|bøker"],
        [/(st|kr|n)a(d|ft|tt?)$/, "$1ä$2er|$1e$2er|$1æ$2er|$1ætter"],
        [/barn$/, "børn"],
      ]),
    endings: "(?:n[ae]|ene?|nen)?s?",
  },
  {
    stems: (word) =>
      changed(word, [
        [/(h|t|r|str)[aå]n([dn])$/, "$1en$2"],
        [/bok$/, "bøk"],
      ]),
    endings: "enes?",
  },
];

/** Romanian's plural and genitive change a stem's vowel and its last consonant. */
export const ROMANIAN: Paradigm[] = [
  {
    stems: (word) =>
      changed(word, [[/(..)[ăe]$/, "$1"]])
        .flatMap(
          withChanges([
            [/e?a([^aeiouăâî]+)$/, "ă$1|e$1"],
            [/oa([^aeiouăâî]+)$/, "o$1"],
          ]),
        )
        .flatMap(
          withChanges([
            [/d$/, "z"],
            [/t$/, "ț"],
            [/s([tc])$/, "șt"],
          ]),
        ),
    endings: "[ei](?:i|le|lor)?",
  },
];

/** The dictionary makes verbal nouns from their verbs, and so cannot tell their forms from the verb's. */
export const LITHUANIAN: Paradigm[] = [
  replacing("(?<=[iy]m)as", "as|o|ui|ą|u|e|ai|ų|ams|us|ais|uose"),
  replacing("(?<=[iy]m)asis", "asis|osi|uisi|ąsi|usi|esi|aisi|ųsi"),
];

/** The dictionary lists many forms of nouns with nothing that ties them to their nominative. */
export const SLOVENE: Paradigm[] = [
  replacing("a", "e|i|o|ama|ah|am|ami"),
  replacing("(?<=..)[oe]", "a|u|om|em|i|ih|oma|ema"),
  {
    stems: (word) => (/[aeiou]$/.test(word) ? [] : withChanges([[/e([cjklmnrv]|lj)$/, "$1"]])(word)),
    endings: "j?(?:a|u|om|em|i|e|ov|ev|ih|oma|ema)|jo|mi",
  },
];
