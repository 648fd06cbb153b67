export interface Contradiction {
  /** The metrics that it bears on. */
  ids: RegExp;
  title: string;
  text: string;
}

export const CONTRADICTIONS: Contradiction[] = [
  {
    ids: /^coterm_integrated/,
    title: "The range of integrated CoTERM.",
    text: "The paper says that it runs from −100 to 100, but its equation 8 halves a sum that cannot pass 100. Termboard follows the equation, so a flawless output scores 50.",
  },
  {
    ids: /^coterm_negative/,
    title: "What CoTERM⁻ averages over.",
    text: "By the paper’s equation 7, CoTERM⁺ and CoTERM⁻ add up to 100 at most, yet its Table 3 has 72.20 beside 46.45. That is possible if only terms with errors are averaged. Termboard reports both; compare the paper’s figures with the one for erring terms.",
  },
  {
    ids: /^(wo\d|ter_m)$/,
    title: "Where a term stands.",
    text: "The WMT21 script puts a term at the first word of the sentence that looks like it, which may be another occurrence. Termboard uses the real position, so its window overlap and TERm differ a little from that script’s.",
  },
  {
    ids: /^wo\d$/,
    title: "What a window holds.",
    text: "The papers speak of content words, but the WMT21 script keeps function words. So does Termboard.",
  },
  {
    ids: /^ter_m$/,
    title: "Which edits TERm weights.",
    text: "The WMT21 script leaves the weights out of some edit distances. Termboard weights every edit that follows the shifts. Papers print 1 − TERm, so take Termboard’s score from 100 to compare.",
  },
];
