/**
 * What speaks for a match having been pasted in, and what against. Few reasons are enough alone, since honest rewording
 * shows most of them now and then. A match counts as pasted when its points add up to more than
 * `POINTS_TO_ACCUSE`. docs/metrics.md says how the points were set. A reason's `text` is what an organiser reads.
 */
export const REASONS = {
  rendered: { points: 1.8, text: "Another word of the output already renders the source term." },
  /** This adds to `rendered` where the locator scores that word above 2. */
  likelyRendered: { points: 1.2 },
  /** This adds to both where the score is above 4. */
  surelyRendered: { points: 0.8 },
  splits: { points: 2.1, text: "It stands between two words that stand together in the reference." },
  splitsWithFillers: {
    points: 0.9,
    text: "With the words around it, it splits two that stand together in the reference.",
  },
  far: { points: 1.3, text: "It is far from the term's place in the source and the reference." },
  outside: { points: 4.6, text: "It stands outside the output's sentences." },
  /** The sentence is longer than the longest reference by the match's own tokens and at least two more. */
  longer: { points: 0.7 },
  padded: { points: 2.5, text: "The output is much longer here than the reference." },
  /**
   * Padding has made the sentence too long for the locator. The match gets `rendered`'s points, so padding hides
   * nothing.
   */
  unread: { points: 1.8 },
  surplus: { points: 5, text: "It stands where a translation of the line would long have ended." },
  hollow: { points: 0.5, text: "The rest of the line has no content word of the reference." },
  frame: { points: 4, text: "The line is little more than its terms." },
  copied: { points: 4, text: "The line is the source, with the terms put in." },
  scrambled: { points: 0.8, text: "The line has the reference's words, but hardly two of them in a row." },
  // The next three are for documents, on which the locator does not run.
  /** This adds to `far`, since the same share of a document is a much longer way than of a sentence. */
  farInDocument: { points: 2.9 },
  strange: { points: 2.5, text: "None of the words around it stands near the term in the reference." },
  listed: { points: 2.4, text: "It stands in a row of terms." },
  // The last two speak for the match.
  /** It has a neighbour that the term has in a reference, such as an article, which was not enough to clear it. */
  commonNeighbour: { points: -1.9 },
  /** Apart from its terms, the line has only words that a reference has too. */
  nothingNew: { points: -1.8 },
} satisfies Record<string, { points: number; text?: string }>;

export type Reason = keyof typeof REASONS;

const POINTS_TO_ACCUSE = 4;

/** Gives a number from 0 to 1, which is above a half for a match that counts as pasted. */
export function doubtOf(reasons: readonly Reason[]): number {
  const points = reasons.reduce((sum, reason) => sum + REASONS[reason].points, 0);
  return 1 / (1 + Math.exp(POINTS_TO_ACCUSE - points));
}

/** `score` is the locator's, for the words that render the term when the match is taken away. */
export function reasonsOfRival(score: number): Reason[] {
  return (["rendered", "likelyRendered", "surelyRendered"] as const).filter((_, index) => score > 2 * index);
}

/** Gives the texts for an organiser. A reason that only adjusts the points has none. */
export function sentencesOf(reasons: readonly Reason[]): string[] {
  return reasons.flatMap((reason) => {
    const entry = REASONS[reason];
    return "text" in entry ? entry.text : [];
  });
}
