/** The prose of the metrics' pages: definitions, and notes on where the papers and their scripts disagree. */

/** What a metric's page says beyond the registry's summary. A metric that is not listed still gets its page. */
const DEFINITIONS: [ids: RegExp, text: string][] = [
  [
    /^bleu$/,
    "Count the output’s runs of one to four words that also stand in a reference, take the geometric mean of the four precisions, and lower it if the output is shorter than the references. Case matters, and a term counts no more than any other word.",
  ],
  [
    /^chrf(pp)?$/,
    "Compare the runs of one to six characters in the output and in the reference, and combine precision and recall, with recall weighing twice as much. A word with the wrong ending still earns most of its credit. chrF++ also counts words and pairs of words.",
  ],
  [
    /^ter(_m)?$/,
    "Count the insertions, deletions, replacements and shifts that turn the output into the reference, and divide by the reference’s length in words. The score can pass 100.",
  ],
  [/^ter_m$/, "Here it costs 2, not 1, to replace or drop a word of a term in the reference."],
  [/^(bleu|chrf|chrfpp|ter)$/, "The number is the one that sacreBLEU gives with the same settings."],
  [
    /^term_accuracy$/,
    "Divide the occurrences that got an accepted form by all occurrences. Any accepted form will do, so switching between them costs nothing, and frequent terms weigh most. Papers also call it Exact Match.",
  ],
  [
    /^chrfpp_doc$/,
    "Join the segments of each document, in the output and in the reference, and compute chrF++ over those texts, as WMT26 does. The number is sacreBLEU’s for the joined documents. Intervals resample documents. Under a holdout, the live score joins only the segments that count.",
  ],
  [
    /^term_accuracy_annotated/,
    "WMT26 annotates each occurrence with the reference’s own form, and lists the glossary’s other forms beside it. Here only the annotated form counts. In the example, that is the preferred one.",
  ],
  [
    /^term_accuracy.*_listed$/,
    "A match counts only if it is spelt as one of the occurrence’s forms is listed, capitals aside. Any other inflection, or a part of a compound, does not.",
  ],
  [
    /^term_accuracy.*_doc$/,
    "A term counts once in each document where it is due, and is right there if any of its occurrences is. So a term that one document repeats weighs no more than any other.",
  ],
  [
    /^term_accuracy_/,
    "WMT26’s script gives other numbers. It finds inflections by Stanza’s lemmas, and one word of a paragraph can earn the credit for any number of occurrences. Termboard uses its own word forms, and each occurrence needs a match of its own.",
  ],
  [
    /^forbidden_rate$/,
    "A glossary may forbid forms of a term. Divide the occurrences where the output uses one by all occurrences that forbid any. An inflected form is a use too, and so is one beside the accepted form. The other term metrics count each use as a wrong rendering. An empty output scores 0, so read this beside them.",
  ],
  [
    /^coterm_(flexible|rigid)/,
    "For each term, take the share of its occurrences that each accepted form got, square the shares, and add them up: Σ(fᵢ/n)². The sum is 1 only if every occurrence gets the same right form, so both errors and variety lower it. Then average over the terms, so that a rare term weighs as much as a frequent one. The measure is Hazem and Kageura’s.",
  ],
  [/^coterm_rigid/, "The rigid score counts only exact matches of the preferred form, and no inflection of it."],
  [
    /^coterm_(flexible|rigid)_doc$/,
    "Each document is scored on its own and the documents are averaged, so a change of form between documents costs nothing.",
  ],
  [
    /^wo\d$/,
    "For each matched term, take the words on either side of it in the reference, and count the share that also surround it in the output. That is averaged within each segment and then over all segments, where one without a match scores 0. A term that is merely pasted in earns little.",
  ],
  [
    /^tc(_|$)/,
    "Semenov and Bojar’s measure holds an output to one of its own renderings of each term, and counts the share of occurrences that get it. Repeating an error scores as well as repeating the right form.",
  ],
  [
    /^consistency_index$/,
    "Itagaki’s index is CoTERM⁺ over the matched occurrences alone: Σ(fᵢ/k)², where k counts the matches. A term without a match scores 0.",
  ],
  [
    /^coterm_negative/,
    "For each term, take the share of its occurrences that each wrong rendering got, square the shares, and add them up: Σ(gⱼ/n)². The same error every time scores highest. Then average over the terms.",
  ],
  [/^coterm_negative_erring$/, "Only the terms that have a wrong rendering enter that average."],
  [
    /^coterm_integrated/,
    "Where CoTERM⁺ is larger than CoTERM⁻, take half their sum. Otherwise take half their difference.",
  ],
];

export function definitionOf(id: string): string[] {
  return DEFINITIONS.filter(([ids]) => ids.test(id)).map(([, text]) => text);
}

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
