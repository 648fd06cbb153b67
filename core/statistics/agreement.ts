/** Agreement beyond chance, on ratings that are taken as categories: 4 is as far from 5 as 1 is. */

function frequencies(ratings: readonly number[]): Map<number, number> {
  const counts = new Map<number, number>();
  for (const rating of ratings) counts.set(rating, (counts.get(rating) ?? 0) + 1);
  return counts;
}

/** Of all pairs of a rating from each list, how many are equal. */
function equalPairs(first: readonly number[], second: readonly number[]): number {
  const counts = frequencies(second);
  return first.reduce((sum, rating) => sum + (counts.get(rating) ?? 0), 0);
}

/** Observed less expected agreement, times the square of the number of items. */
function beyondChance(first: readonly number[], second: readonly number[]): number {
  return first.length * first.filter((rating, item) => rating === second[item]).length - equalPairs(first, second);
}

/** Cohen's κ, unweighted; null where both raters always give one and the same rating. */
export function cohenKappa(first: readonly number[], second: readonly number[]): number | null {
  const room = first.length ** 2 - equalPairs(first, second);
  return room ? beyondChance(first, second) / room : null;
}

/** Matthews's correlation coefficient for any number of categories; null where a rater uses only one. */
export function matthews(first: readonly number[], second: readonly number[]): number | null {
  const spread = (ratings: readonly number[]): number => ratings.length ** 2 - equalPairs(ratings, ratings);
  const room = Math.sqrt(spread(first) * spread(second));
  return room ? beyondChance(first, second) / room : null;
}

/**
 * Fleiss's κ, from the ratings of each item that has two or more; null where those are all the same. Every item
 * weighs the same, so the items of an unfinished campaign may differ in their number of ratings.
 */
export function fleissKappa(items: readonly (readonly number[])[]): number | null {
  const shared = items.filter(({ length }) => length > 1);
  const shares = new Map<number, number>();
  let observed = 0;
  for (const ratings of shared) {
    const { length } = ratings;
    observed += (equalPairs(ratings, ratings) - length) / (length * (length - 1)) / shared.length;
    for (const rating of ratings) shares.set(rating, (shares.get(rating) ?? 0) + 1 / length / shared.length);
  }
  if (shares.size < 2) return null;
  const expected = shares.values().reduce((sum, share) => sum + share ** 2, 0);
  return (observed - expected) / (1 - expected);
}
