const APOSTROPHES = /[`´ʼ‘’‛′]/g;
const HYPHENS = /[\u2010-\u2015\u2212]/g;
/** Zero-width characters, soft hyphens, direction marks and variation selectors. */
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;
/** What NFKC may join to the character before: marks, Hangul vowels and finals, half-width voicing marks. */
const JOINING = "[\\p{M}\\p{Default_Ignorable_Code_Point}\\u1160-\\u11ff\\uff9e\\uff9f]";
/** Sorting marks takes quadratic time, so a pile of more than 30 is cut up, as in Unicode's stream-safe format. */
const CLUSTER = `.${JOINING}{0,30}`;
/** Printable ASCII that nothing joins stays as it is, so it is taken a run at a time. */
const RUN_OR_CLUSTER = new RegExp(`([ -~]+)(?!${JOINING})|${CLUSTER}`, "gsu");
/** This test rules out most texts far more quickly than `PILE` does. */
const MAY_PILE = /[\u0300-\uffff\xad]{31}/;
const PILE = new RegExp(`${JOINING}{31}`, "u");
/** Most Western text has none of these, and what is left is folded already. */
const MAY_CHANGE = /[^ -_a-~À-ÿ“”„]/;
/** These languages pair I with ı, and İ with i. */
const DOTLESS_I = new Set(["tr", "az"]);

interface Normalized {
  text: string;
  /** For each unit of `text`, the stretch of the original that it came from. Left out when no character has moved. */
  origins?: { starts: number[]; ends: number[] };
}

/** Does all of folding but the letter case, which a token keeps until it has been cut out. */
export function normalize(original: string): Normalized {
  if (!MAY_CHANGE.test(original)) return { text: original };
  const unified = unifyPunctuation(original);
  const hasPile = MAY_PILE.test(unified) && PILE.test(unified);
  if (!hasPile && compose(unified) === unified) return { text: unified };

  const pieces: string[] = [];
  const origins: Normalized["origins"] = { starts: [], ends: [] };
  for (const { 0: cluster, 1: run, index } of unified.matchAll(RUN_OR_CLUSTER)) {
    const piece = run ?? compose(cluster);
    pieces.push(piece);
    for (let unit = 0; unit < piece.length; unit++) {
      origins.starts.push(run ? index + unit : index);
      origins.ends.push(index + (run ? unit + 1 : cluster.length));
    }
  }
  // NFKC makes some apostrophes and hyphens of its own, from their full-width and small forms.
  return { text: unifyPunctuation(pieces.join("")), origins };
}

export function lowerCase(text: string, language: string): string {
  return DOTLESS_I.has(language) ? text.toLocaleLowerCase(language) : text.toLowerCase();
}

function compose(text: string): string {
  return text.replace(INVISIBLE, "").normalize("NFKC");
}

function unifyPunctuation(text: string): string {
  return text.replace(APOSTROPHES, "'").replace(HYPHENS, "-");
}
