/** Macedonian is described in full. For the others, this adds the changes of stem that their dictionaries lack. */
import { adding, changed, changing, irregular, type Paradigm, replacing, withChanges } from "./paradigm.ts";

/**
 * An unstressed о is written а, and an unstressed е is written я, so a stem changes when the stress moves. Folding
 * has made ё е.
 */
export const BELARUSIAN: Paradigm[] = [
  // The stress moves to the ending: "горад" and "гарады", "лес" and "лясы".
  changing(
    [
      [/^([^оэ]*)[оэ](.*[^аеіоуыэюяь])[аоь]?$/, "$1а$2"],
      [/^([^е]*)е(.*[^аеіоуыэюяь])[аоь]?$/, "$1я$2"],
    ],
    "[ыі]|[оеэ]ў|[ое]м|[ая](?:м|мі|х)?|[ую]|[еэ]й",
  ),
  // It moves to the stem: "зямля" and "землі", "акно" and "вокны".
  changing(
    [
      [/а([^аеіоуыэюя]+)[аоя]$/, "о$1|э$1"],
      [/я([^аеіоуыэюя]+)[аоя]$/, "е$1"],
    ],
    "[ыі]|[ая](?:ў|м|мі|х)|",
  ),
  // The last vowel drops: "дзень" and "дня", "канец" and "канца".
  changing(
    [
      [/дзень$/, "дн"],
      [/(..)[аеоэ]([кцлнр])ь?$/, "$1$2"],
    ],
    "[аяуюыі]|[аое][ўм]|[ая](?:мі|х)",
  ),
  { stems: irregular("чалавек людз людзьм, дзіця дзец дзяц, дзень дзен"), endings: "(?:і|ей|ям|ях)?" },
];

const BULGARIAN_ARTICLE = "(?:те|та)?";

export const BULGARIAN: Paradigm[] = [
  // The plural softens a last к, г or х, and may take the ending's place: "ученици", "българи".
  changing(
    [
      [/к$/, "ц"],
      [/г$/, "з"],
      [/х$/, "с"],
      [/(...)ин$/, "$1"],
      [/(..[^аеиоуъюя])[ая]?$/, "$1"],
    ],
    "и(?:те)?",
  ),
  {
    // The stem may lose its ъ, or turn я into е: "вятър" and "ветрове".
    stems: (word) =>
      withChanges([
        [/ъ([лрн])$/, "$1"],
        [/ръ(.)$/, "ър$1"],
      ])(word).flatMap(withChanges([[/я(?=.)/, "е"]])),
    endings: `(?:ове|ища|и)${BULGARIAN_ARTICLE}|а|ът|та`,
  },
  changing(
    [
      [/я(.+)о$/, "е$1"],
      [/ме$/, "мен"],
      [/дърво$/, "дървет"],
    ],
    "а(?:та)?",
  ),
  {
    stems: irregular(
      "човек хора души, дете деца, ръка ръце, крак крака, ден дни, око очи, ухо уши, брат братя, мъж мъже",
    ),
    endings: BULGARIAN_ARTICLE,
  },
];

/** The article has three series, for near, far and neither. */
const MACEDONIAN_ARTICLE = "(?:[твн][аео])?";

export const MACEDONIAN: Paradigm[] = [
  adding(`о[твн]|[твн][аео]|(?:ови|еви|и|ја|иња|ишта)${MACEDONIAN_ARTICLE}|а`),
  changing(
    [
      [/(..)[аоеи]$/, "$1"],
      [/ја?$/, ""],
      [/к$/, "ц"],
      [/г$/, "з"],
      [/х$/, "с"],
      [/(...)ин$/, "$1"],
    ],
    `(?:и|иња|и?ја|(?<!и)а)${MACEDONIAN_ARTICLE}`,
  ),
  // "Можност" and its article share one т.
  replacing("(?<=с)т", "та"),
  {
    stems: irregular("човек луѓе, дете деца, рака раце, нога нозе, око очи, уво уши, брат браќа, ден дни"),
    endings: MACEDONIAN_ARTICLE,
  },
  {
    // An adjective may lose its last vowel, and is compared by prefixes.
    stems: withChanges([
      [/[аео]([клмнрц])$/, "$1"],
      [/жок$/, "шк"],
      [/(ск|шк|чк|н)и$/, "$1"],
    ]),
    prefixes: "(?:по|нај)?",
    endings: `[аои]${MACEDONIAN_ARTICLE}|и?о[твн]|`,
  },
  replacing("(?<=..)[аеи]", "ам|аат|ат|[аеи](?:ш|ме|те|в|вме|вте|ше|а|л[аое]?|н[аои]?|јќи|ј|јте)"),
];

export const SERBO_CROATIAN: Paradigm[] = [
  // The dictionary makes these nouns from their adjectives, and so cannot tell the two apart.
  replacing("(?<=o)st", "sti|stima|šću"),
  changing(
    [
      // A last l has become o: "deo" and "dela", "posao" and "posla".
      [/([^aeiou])ao$/, "$1l"],
      [/([aei])o$/, "$1l"],
      [/dio$/, "dijel"],
      [/^(st|v|s)o$/, "$1ol"],
      // The last a drops: "procenat" and "procenta".
      [/(..[^aeiou])a([kcrt])$/, "$1$2"],
      [/^otac$/, "oc|očev"],
      [/me$/, "men"],
      [/^d(?:ij)?ete$/, "djetet|detet"],
    ],
    "a|u|om|i|e|ima|ov(?:i|a|e|ima)",
  ),
  // A last k, g or h softens before i: "reka" and "reci".
  changing(
    [
      [/ka$/, "c"],
      [/ga$/, "z"],
      [/ha$/, "s"],
    ],
    "i",
  ),
  // The genitive plural puts an a between two consonants: "pismo" and "pisama".
  changing([[/([^aeiou])([^aeioujt]|[ln]j)[aoe]$/, "$1a$2"]], "a"),
  {
    stems: irregular("čovjek ljud, čovek ljud, dijete djec, dete dec, brat brać, oko oč, uho uš, kći kćer"),
    endings: "[aeiu]|om|ima",
  },
  {
    stems: irregular("velik već, dobar bolj, mali manj, malen manj, visok viš, nizak niž, dug duž, jak jač, loš gor"),
    prefixes: "(?:naj)?",
    endings: "[aeiu]|eg|em|oj|om|ih|ima?",
  },
  changing([[/[oi]vati$/, "uj"]], "e[mš]?|emo|ete|u"),
];

const SLOVAK_LONG: Record<string, string> = { a: "á|ia", e: "ie", i: "í", o: "ô", u: "ú", y: "ý" };
const slovakComparative = irregular("veľký väčš, malý menš, dobrý lepš, zlý horš, vysoký vyšš, nízky nižš");

export const SLOVAK: Paradigm[] = [
  {
    // The genitive plural has no ending, and a long last vowel: "ruka" and "rúk".
    stems(word) {
      const [, before, vowel, after] = /^(.*)([aeiouy])([^aeiouyáéíóúýô]+)[ao]$/.exec(word) ?? [];
      return vowel ? SLOVAK_LONG[vowel].split("|").map((long) => before + long + after) : [];
    },
    endings: "",
  },
  { stems: irregular("človek ľud ľuď, dieťa det deť, oko oč, ucho uš"), endings: "ia|í|i|om|och|mi|iach|ami" },
  {
    stems: (word) => [...changed(word, [[/(?:[oe]?k)?[ýy]$/, "š"]]), ...slovakComparative(word)],
    endings: "í|i[aeu]|ieho|iemu|ej|om|ou|ích|ími?",
  },
];

/** The dictionary lists many forms of nouns with nothing that ties them to their nominative. */
export const SLOVENE: Paradigm[] = [
  replacing("a", "e|i|o|ama|ah|am|ami"),
  replacing("(?<=..)[oe]", "a|u|om|em|i|ih|oma|ema"),
  {
    stems: (word) => (/[aeiou]$/.test(word) ? [] : withChanges([[/e([cjklmnrv]|lj)$/, "$1"]])(word)),
    endings: "j?(?:a|u|om|em|i|e|ov|ev|ih|oma|ema)|jo|mi|eh|ov(?:i|e|om|ih)",
  },
  // The genitive plural has no ending, and may put an e between two consonants: "igra" and "iger".
  changing([[/([^aeiou])([klmnrv]|lj)[ao]$/, "$1e$2"]]),
  {
    stems: irregular(`
      človek ljud ljudj, otrok otroc, dan dn dnev, telo teles, kolo koles, drevo dreves, oko oč očes, mati mater,
      hči hčer, velik večj, majhen manjš, dober boljš, dolg daljš, mlad mlajš, visok višj, nizek nižj`),
    endings: "[aeiou]|[eoi]m|[ei]h|i?mi|ega|emu|ov",
  },
];
