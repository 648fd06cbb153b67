/** The exact two-sided p-value of so many wins and losses from a fair coin; null where there is neither. */
export function signTest(wins: number, losses: number): number | null {
  const trials = wins + losses;
  if (trials === 0) return null;
  // In logarithms, since 2 to the power of −1,075 is already 0.
  let logChance = -trials * Math.LN2;
  let tail = 0;
  for (let count = 0; count <= Math.min(wins, losses); count++) {
    tail += Math.exp(logChance);
    logChance += Math.log((trials - count) / (count + 1));
  }
  return Math.min(1, 2 * tail);
}
