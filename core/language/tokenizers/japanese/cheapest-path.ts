import { candidatesAt, skipSpaces } from "./candidates.ts";
import type { Dictionary } from "./dictionary.ts";

/** The context of the start and the end of a text. */
const EDGE = 0;

/** The cheapest way to cut up a text as far as one reading of one word. */
interface Path {
  start: number;
  end: number;
  context: number;
  cost: number;
  previous?: Path;
}

/** Cuts a text into the words that cost least, alone and next to each other, by Viterbi's search. It must be trimmed. */
export function cheapestWords(text: string, dictionary: Dictionary): string[] {
  const { contexts, costs, connections } = dictionary;
  const contextCount = Math.sqrt(connections.length);
  // Places are dropped once passed, so that a long line keeps only the paths that can still win.
  const pathsByEnd = new Map<number, Path[]>([[0, [{ start: 0, end: 0, context: EDGE, cost: 0 }]]]);

  function extend(paths: readonly Path[], start: number, end: number, context: number, wordCost: number): Path {
    let previous = paths[0];
    let lowest = Number.POSITIVE_INFINITY;
    for (const path of paths) {
      const cost = path.cost + connections[context * contextCount + path.context];
      // MeCab gives a tie to the word that starts last, and among those to the one that it considered first.
      if (cost < lowest || (cost === lowest && path.start > previous.start)) {
        previous = path;
        lowest = cost;
      }
    }
    return { start, end, context, cost: lowest + wordCost, previous };
  }

  for (let offset = 0; offset < text.length; offset++) {
    const paths = pathsByEnd.get(offset);
    if (!paths) continue;
    pathsByEnd.delete(offset);
    const start = skipSpaces(text, offset, dictionary);
    for (const { end, firstEntry, endOfEntries } of candidatesAt(text, start, dictionary)) {
      const rivals = pathsByEnd.get(end) ?? [];
      for (let entry = firstEntry; entry < endOfEntries; entry++) {
        rivals.push(extend(paths, start, end, contexts[entry], costs[entry]));
      }
      pathsByEnd.set(end, rivals);
    }
  }
  return wordsBefore(extend(pathsByEnd.get(text.length) ?? [], text.length, text.length, EDGE, 0), text);
}

function wordsBefore(last: Path, text: string): string[] {
  const words: string[] = [];
  for (let path = last.previous; path?.previous; path = path.previous) words.push(text.slice(path.start, path.end));
  return words.reverse();
}
