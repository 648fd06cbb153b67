import { type Change, changed, changing, type Paradigm, withChanges } from "./paradigm.ts";

/** "Too" and "is" are written together with their word. */
const CLITIC = "(?:ა?ც|ა)?";
/** These endings follow the whole stem, and the postpositions among them stand for "in", "on", "at" and "like". */
const AFTER_STEM = "ი|მა?|ს|სა|დ|ში|ზე|ს?თან|ივით|სავით|თა|ნი|მდე";
/** These begin with a vowel: the genitive with its postpositions, the instrumental and the adverbial. */
const AFTER_SHORT_STEM = "ის(?:ა?(?:თვის|გან|კენ|დმი))?|ით|იდან|ად|ამდე";

/** Before those, a stem loses its last ა or ე, and may lose the vowel before that: "ქვეყანა" and "ქვეყნის". */
const VOWEL_DROPS: Change[] = [[/(?<=.)[აეო]([ლრმნვ])$/, "$1"]];

export const GEORGIAN: Paradigm[] = [
  changing([[/ი?$/, ""]], `(?:(?:${AFTER_STEM}|(?<=[ოუ])(?:ს(?:თვის|გან|კენ|ი)|თი|დან))${CLITIC})?`),
  {
    stems: (word) => changed(word, [[/[იაე]?$/, ""]]).flatMap(withChanges(VOWEL_DROPS)),
    endings: `(?:${AFTER_SHORT_STEM}|ე?ებ(?:${AFTER_STEM}|${AFTER_SHORT_STEM}))${CLITIC}`,
  },
];
