/** The languages whose inflection takes only a few lines to describe. */
import { adding, changed, type Paradigm, replacing } from "./paradigm.ts";

export const ALBANIAN: Paradigm[] = [
  adding("(?:i|u)(?:t|n)?|a(?:t|ve)?|e(?:t|ve|sh)?|ë(?:t|ve)?|t|n|s|ja|ve|të|së|në"),
  replacing("ë|e", "a|at|ave|ash|ja"),
];

export const ESPERANTO: Paradigm[] = [adding("j|n|jn"), replacing("i", "[aio]s|us?|[aio]n?taj?n?")];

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
          [/^/, "di|ter|me|mem|men|meng"],
          [/^p/, "mem"],
          [/^t/, "men"],
          [/^k/, "meng"],
          [/^s/, "meny"],
        ]),
      ),
    endings: "(?:kan|i)?(?:nya)?",
  },
  // The imperative has no prefix: "menggunakan" and "gunakan".
  { stems: (word) => (word.startsWith("me") ? malayRoots(word) : []), endings: "(?:lah)?" },
];

/** The dictionary makes verbal nouns from their verbs, and so cannot tell their forms from the verb's. */
export const LITHUANIAN: Paradigm[] = [
  replacing("(?<=[iy]m)as", "as|o|ui|ą|u|e|ai|ų|ams|us|ais|uose"),
  replacing("(?<=[iy]m)asis", "asis|osi|uisi|ąsi|usi|esi|aisi|ųsi"),
];
