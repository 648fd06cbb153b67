import { adding, type Change, changed, changing, type Paradigm } from "./paradigm.ts";

// A stem here ends in a bare consonant letter, since an ending's first vowel is written as a sign on that letter.

/** A word may end in a copy of the next word's first consonant. */
const DOUBLED = "(?:[கசதப]்)?";
const CLITIC = "(?:ும்|ே|ோ|ா[கன]|ாகும்|ாவது|ுள்ள)";
const DATIVE = `க்க(?:ு|ாகவும்|${CLITIC})`;
const CASE = [
  `(?:ின)?(?:ில|ால|ுடன|ிடம)(?:்|ிருந்து|்தான்|${CLITIC})`,
  `(?:ின)?ை(?:ய${CLITIC})?`,
  `ு${DATIVE}|ுக்குள்|ிற்க(?:ு|${CLITIC})`,
  `ின்|ினுடைய|ுடைய|து|ோடு|ிலேயே|ாகவும்|${CLITIC}`,
].join("|");

/** These changes give the stem before a vowel: "மரம்" and "மரத்தை", "வீடு" and "வீட்டில்", "கல்" and "கல்லை". */
const BEFORE_VOWEL: Change[] = [
  [/ம்$/, "த்த"],
  [/([டற])ு$/, "$1்$1"],
  [/[ு்]$/, ""],
  [/^(.[ிுெொ]?)(.)்$/, "$1$2்$2"],
  [/([ிீைே])$/, "$1ய"],
  [/([ாுூோ])$/, "$1வ"],
];
const BEFORE_PLURAL: Change[] = [
  [/$/, "|க்"],
  [/ம்$/, "ங்"],
  [/ல்$/, "ற்"],
  [/ள்$/, "ட்"],
  [/ன்$/, "ர்"],
];

const PERSON = "(?:ான்|ாள்|ார்|ார்கள்|ேன்|ோம்|ாய்|ீர்கள்|து|ன|னர்)";
const TENSE = "(?:த்த|ந்த|்?த|ின|(?:க்)?கி(?:ன்)?ற|ப்ப|வ)";

export const TAMIL: Paradigm[] = [
  changing(BEFORE_VOWEL, `(?:${CASE})${DOUBLED}`),
  changing(BEFORE_PLURAL, `கள(?:்|${CASE})${DOUBLED}`),
  adding(`(?:${DATIVE}|தான்)?${DOUBLED}`),
  // A noun loses its last m before another noun: "திட்டம்" and "திட்டப் பணி".
  changing([[/(...)ம்$/, "$1"]], DOUBLED),
  {
    // A verb is listed by its root.
    stems: (word) => [word, ...changed(word, [[/ு$/, ""]])],
    endings: `${TENSE}(?:${PERSON}|ு|ுள்ள${PERSON}?)|(?:க்க)?(?:ப்பட்ட${PERSON}?|ப்படும்|வும்|லாம்)|க்கும்|ுங்கள்`,
  },
];
