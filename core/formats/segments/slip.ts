/** In units of |log length ratio|: a handful of sentences that are plainly out of step. */
const LEAST_GAIN = 3;

/**
 * Finds the index from which translations are out of step with their sources, when there are too few or too many.
 * A translation is about as long as its source, so from the slip on, lengths agree better when the two lists are
 * lined up at their ends than at their starts. Undefined unless they agree far better.
 */
export function locateSlip(translations: string[], sources: string[]): number | undefined {
  if (sources.every((source) => source === "")) return undefined;
  const shared = Math.min(translations.length, sources.length);
  const [ours, theirs] = [logLengths(translations), logLengths(sources)];
  let best: { index: number; gain: number } | undefined;
  let fromStart = 0;
  let fromEnd = 0;
  for (let back = 1; back <= shared; back++) {
    const index = shared - back;
    fromStart += Math.abs(ours[index] - theirs[index]);
    fromEnd += Math.abs(ours[ours.length - back] - theirs[theirs.length - back]);
    const gain = fromStart - fromEnd;
    if (gain > (best?.gain ?? LEAST_GAIN) && fromEnd < fromStart / 2) best = { index, gain };
  }
  return best?.index;
}

/** Less their mean, since some languages are wordier than others. */
function logLengths(texts: string[]): number[] {
  const logs = texts.map((text) => Math.log1p(text.length));
  const mean = logs.reduce((sum, log) => sum + log, 0) / logs.length;
  return logs.map((log) => log - mean);
}
