/** `targetTypes` is how many different targets the pair's source is aligned to, and `sourceTypes` the reverse. */
export function qValue(pairFrequency: number, targetTypes: number, sourceTypes: number): number {
  return pairFrequency / (targetTypes + sourceTypes);
}

/** The frequencies of the source and the target count only where they are aligned. */
export function dice(pairFrequency: number, sourceFrequency: number, targetFrequency: number): number {
  return (2 * pairFrequency) / (sourceFrequency + targetFrequency);
}
