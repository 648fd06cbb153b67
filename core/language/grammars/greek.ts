import { changed, type Paradigm } from "./paradigm.ts";

// Folding has removed the accents, and turned the final ς into σ.

/** Gives the paradigm of the words that are listed with one of some endings. */
function declension(listed: string, endings: string): Paradigm {
  const ending = new RegExp(`(?<=..)(?:${listed})$`);
  return { stems: (word) => changed(word, [[ending, ""]]), endings };
}

const ADJECTIVE = "οσ|ου|ο|ον|ε|οι|ων|ουσ|η|ησ|εσ|α|ασ";
const VERB = [
  "ω|εισ|ει|ουμε|ομε|ετε|ουνε?|α|εσ|ε|αμε|ατε|ανε?|τε|οντασ|ωντασ|αω|αει|ασ|ειτε|ουσ(?:α|εσ|ε|αμε|ατε|ανε?)",
  "ομαι|εσαι|εται|ομαστε|εστε|ονται|οταν|ονταν|ουμαι|ειται|ουνται|ουνταν|ιεμαι|ιεται|ιουνται|αται",
  `ηκ(?:α|εσ|ε|αμε|ατε|ανε?)|(?:ο|ου)?μεν(?:${ADJECTIVE})`,
].join("|");

/** The perfective and the passive stems follow from the present's last sounds. */
const ASPECTS: [RegExp, string][] = [
  [/(?:ζ|ν|θ)$/, "σ|στ|σθ|θ|ξ|χτ|χθ|"],
  [/(?:σσ|ττ|χν|γ|κ|χ)$/, "ξ|χτ|χθ|γ"],
  [/(?:πτ|β|π|φ)$/, "ψ|φτ|φθ|φ"],
  [/ευ$/, "εψ|ευσ|ευτ|ευθ"],
  [/λλ$/, "λ"],
  [/$/, "|ησ|ηθ|η|εσ|εστ|ασ|σ|θ"],
];

export const GREEK: Paradigm[] = [
  declension("οσ", `(?:[ου]τερ|οτατ)?(?:${ADJECTIVE})`),
  declension("ο|ον", "ο|ον|ου|α|ων"),
  declension("ι", "ι|γ?ι(?:ου|α|ων)"),
  declension("α|ασ", "α|ασ|εσ|ων|αδεσ|αδων"),
  declension("η|ησ", "η|ησ|εσ|ων|εισ|εων|εωσ|ουσ|ηδεσ|ηδων"),
  declension("εασ", "εισ|εων"),
  declension("υσ|υ", "υσ|υ|υα|υου|υων|ια|ιασ|ιοι|ιεσ|ιων|εια|ειασ|ειεσ|εισ|εωσ|εα|υτερ(?:οσ|η|ο|α|εσ|οι)"),
  declension("(?<=μ)α|(?<=σιμ|ψιμ|ξιμ)ο|ασ", "ατοσ|ατα|ατων"),
  declension("(?<=ο)ν|(?<=ω)ν", "ντοσ|ντα|ντων|ντεσ"),
  // These stems are longer than the nominative shows: "γεγονότα", "καθεστώτος", "καφέδες".
  { stems: (word) => changed(word, [[/(νο|ω)σ$/, "$1"]]), endings: "τ(?:οσ|α|ων)" },
  declension("(?<=ε|ου)σ", "δεσ|δων|"),
  // A term may be listed in the plural, and so may an adjective in it.
  declension("εσ|οι|εισ", `${ADJECTIVE}|εων`),
  { ...declension("α", "ο|ου"), needsPhrase: true },
  {
    stems: (word) =>
      changed(word, [[/(?<=..)(?:α?ω|ομαι|ουμαι|ιεμαι|αμαι)$/, ""]]).flatMap((stem) => changed(stem, ASPECTS)),
    prefixes: "ε?",
    endings: VERB,
  },
];
