/** The dictionaries of these languages list most forms of a noun as entries of their own. */
import { type Change, changing, irregular, type Paradigm, withChanges } from "./paradigm.ts";

/** A word's first sound changes after certain words. Each of these changes puts the original one back. */
export const BRETON_MUTATIONS: Change[] = [
  [/^[gh]/, "k"],
  [/^[dz]/, "t"],
  [/^[bf]/, "p"],
  [/^v/, "b|m"],
  [/^z/, "d"],
  [/^h/, "g"],
  [/^w/, "gw"],
];
export const IRISH_MUTATIONS: Change[] = [
  [/^([bcdfgmpst])h/, "$1"],
  [/^(?:m(?=b)|g(?=c)|n(?=[dg])|bh(?=f)|b(?=p)|d(?=t)|t(?=s)|h(?=[aeiouáéíóú]))/, ""],
];
export const WELSH_MUTATIONS: Change[] = [
  [/^(?:g|ch|ngh)/, "c"],
  [/^(?:b|ph|mh)/, "p"],
  [/^(?:d(?!d)|th|nh)/, "t"],
  [/^[fm]/, "b"],
  [/^f/, "m"],
  [/^(?:dd|n)/, "d"],
  [/^(?:ng|(?=[aeiouwylr]))/, "g"],
  [/^l/, "ll"],
  [/^r/, "rh"],
  [/^h(?=[aeiouwy])/, ""],
];

/** An i before the last consonant makes it slender: "leabhar" and "leabhair", "fear" and "fir". */
const SLENDER: Change[] = [
  [/([aouáóú])([^aeiouáéíóú]+)$/, "$1i$2"],
  [/(?:ea|io)([^aeiouáéíóú]+)$/, "i$1|ei$1"],
  [/(?:éa|ia)([^aeiouáéíóú]+)$/, "éi$1"],
  [/ío([^aeiouáéíóú]+)$/, "í$1"],
  [/each$/, "igh"],
  [/ach$/, "aigh"],
];
/** Without that i it is broad: "múinteoir" and "múinteora". */
const BROAD: Change[] = [
  [/([aouáóú])i([^aeiouáéíóú]+)$/, "$1$2"],
  [/ui([^aeiouáéíóú]+)$/, "o$1"],
  [/éi([^aeiouáéíóú]+)$/, "éa$1"],
  [/e?i([^aeiouáéíóú]+)$/, "ea$1"],
  [/í([^aeiouáéíóú]+)$/, "ío$1"],
];
/** A second syllable may lose its vowel: "cathair" and "cathrach", "obair" and "oibre". */
const SHORTENED: Change[] = [
  [/([^aeiouáéíóú])(?:ai|i|ea|a)([lnr])$/, "$1$2"],
  [/([aouáóú])([^aeiouáéíóú]+)ai?([lnr])$/, "$1i$2$3"],
];

export const IRISH: Paradigm[] = [
  changing(SLENDER, "e?"),
  changing([[/([^aeiouáéíóú])$/, "$1"]], "[ae]|a?í|e?an[nt]a|n?e?acha|th?[ae]"),
  changing(BROAD, "a|ach|acha|th?a"),
  changing(SHORTENED, "[ae]|a?í|e?acha?"),
  // These endings take the place of the word's own: "páistí", "cruinnithe", "forbartha".
  changing([
    [/e$/, "í|te|eacha"],
    [/a$/, "aí|acha|an|ana"],
    [/í$/, "ithe"],
    [/iú$/, "ithe"],
    [/ú$/, "uithe"],
    [/each$/, "í"],
    [/ach$/, "aí"],
    [/eadh$/, "idh|te|the|í"],
    [/adh$/, "aidh|ta|tha|aí"],
    [/irt$/, "rtha"],
    [/int$/, "na|ana"],
    [/úil$/, "úla"],
    [/([áéóú])$/, "$1nna"],
  ]),
  {
    stems: irregular("bean mná ban, teach tí tithe, duine daoine, lá lae laethanta, mí míosa míonna, roinn ranna"),
    endings: "",
  },
  {
    // A verb is listed by its imperative.
    stems: withChanges([[/a?igh$/, ""], ...SHORTENED]),
    endings: "(?:e?a|a?ío)(?:nn|dh|mar|dar)|a?[ií](?:m|mid)|f(?:a?idh|a?imid|e?adh|e?ar)|(?:ó|eo)(?:idh|dh|far)|te?ar",
  },
];

/**
 * An ending changes the vowel before it, and may double a consonant: "gair" and "geiriau", "rhaglen" and
 * "rhaglenni".
 */
const WELSH_BEFORE_ENDING: Change[] = [
  [/a([iue])([^aeiouwy]*)$/, "e$1$2|ei$2"],
  [/aw([^aeiouwy]+)$/, "o$1"],
  [/w([^aeiouwy]+)$/, "y$1"],
  [/[aâ]([^aeiouwy]+)$/, "e$1|ei$1|a$1"],
  [/([nr])$/, "$1$1"],
  [/nt$/, "nn"],
  [/ng(or|erdd)$/, "ngh$1"],
  [/i$/, "ï"],
  [/(...)(?:yn|en)$/, "$1"],
  [/fa$/, "fe"],
];

export const WELSH: Paradigm[] = [
  { stems: withChanges(WELSH_BEFORE_ENDING), endings: "i?au|i?on|i|ydd|oedd|edd|ed|i?aid|od" },
  // These plurals have no ending: "beirdd", "ffyrdd", "cestyll", "myfyrwyr", "coed".
  changing([
    [/a([^aeiouwy]+)$/, "ei$1|ai$1"],
    [/o([^aeiouwy]+)$/, "y$1"],
    [/a([^aeiouwy]+)[ae]([^aeiouwy]+)$/, "e$1y$2|e$1i$2|e$1ai$2"],
    [/i?wr$/, "wyr"],
    [/(....)(?:yn|en)$/, "$1"],
  ]),
  {
    stems: irregular(`
      plentyn plant, tŷ tai, blwyddyn blynyddoedd blynedd, athro athrawon, brawd brodyr, chwaer chwiorydd, ci cŵn,
      llaw dwylo, troed traed, dydd dyddiau`),
    endings: "",
  },
  changing([[/(...)[oui]$/, "$1"]], "odd|wyd|ir|ai|af|wch|wn|ais|ant|ent|id"),
];
