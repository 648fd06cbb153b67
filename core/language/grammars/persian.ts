import { borrowedPlurals } from "./arabic.ts";
import { adding, changed, irregular, type Paradigm, replacing } from "./paradigm.ts";

const OWNER = "(?:م|ت|ش|مان|تان|شان)";
/** The indefinite, the linking vowel and the owner take a ی after a long vowel, and an ا after ه or ی. */
const CLITIC = `(?:ی|${OWNER}|(?<=[او])ی(?:ی|${OWNER})|(?<=[هی])(?:ای|ا[متش]|ٔ))?`;

const presentStem = irregular(`
  کردن کن, شدن شو, دادن ده, رفتن رو, گفتن گوی, گرفتن گیر, دیدن بین, امدن ای, زدن زن, بودن باش, خواستن خواه,
  دانستن دان, توانستن توان, یافتن یاب, نوشتن نویس, بستن بند, نشستن نشین, شکستن شکن, شناختن شناس, فروختن فروش`);

export const PERSIAN: Paradigm[] = [
  adding(`(?:ها|ان|(?<=[او])یان|ات|ین|تر|ترین)?${CLITIC}`),
  replacing("ه", `(?:گان|ات)${CLITIC}|ۀ`),
  { stems: borrowedPlurals("ه"), endings: CLITIC },
  {
    // The present stem is regular in verbs in -idan, and often the past stem without its last letter.
    stems: (word) => [
      ...presentStem(word),
      ...changed(word, [
        [/([دت])ن$/, "$1"],
        [/(..)ی?[دت]ن$/, "$1"],
        [/ودن$/, "ای"],
        [/ختن$/, "ز"],
        [/شتن$/, "ر"],
      ]),
    ],
    prefixes: "(?:ن?می|ب|ن)?",
    endings: "(?:م|ی|د|یم|ید|ند|ه(?:ام|ای|ایم|اید|اند)?)?",
  },
];
