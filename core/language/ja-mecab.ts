import { type Dictionary, viewDictionary } from "./ipadic.ts";
import { splitOnWhiteSpace, trimWhiteSpace } from "./white-space.ts";

/** Splits Japanese into words as MeCab does with the IPA dictionary. */
export function japaneseTokenizer(dictionaryFile: Uint8Array): (line: string) => string[] {
  const dictionary = viewDictionary(dictionaryFile);
  // Some white space, such as the ideographic space, is a word to MeCab or a part of one.
  return (line) => splitOnWhiteSpace(cheapestWords(trimWhiteSpace(line), dictionary).join(" "));
}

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
function cheapestWords(text: string, dictionary: Dictionary): string[] {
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

/** MeCab takes no longer run of like characters for one word. */
const LONGEST_RUN = 25;
const SPACE = 0x20;
const NO_CHILD = 0;

/** A word that may stand at some place in a text. */
export interface Candidate {
  end: number;
  firstEntry: number;
  endOfEntries: number;
}

/** The words that MeCab considers at `start`, in its order: the dictionary's, then guesses from the kind of character. */
function candidatesAt(text: string, start: number, dictionary: Dictionary): Candidate[] {
  const { mainClass, guessesAlways, firstGuessEntry } = dictionary;
  const candidates = knownWords(text, start, dictionary);
  const kind = mainClass[text.charCodeAt(start)];
  if (candidates.length > 0 && !guessesAlways[kind]) return candidates;

  const ends = guessedEnds(text, start, dictionary);
  if (candidates.length + ends.length === 0) ends.push(nextCharacter(text, start));
  for (const end of ends) {
    candidates.push({ end, firstEntry: firstGuessEntry[kind], endOfEntries: firstGuessEntry[kind + 1] });
  }
  return candidates;
}

/** MeCab passes over only a few kinds of space. The others are characters to it, and bear on their neighbours. */
function skipSpaces(text: string, start: number, { classBits }: Dictionary): number {
  let offset = start;
  while (offset < text.length && classBits[text.charCodeAt(offset)] & classBits[SPACE]) offset++;
  return offset;
}

function knownWords(text: string, start: number, dictionary: Dictionary): Candidate[] {
  const words: Candidate[] = [];
  for (let offset = start, node = 0; offset < text.length; offset++) {
    node = childOf(node, text.charCodeAt(offset), dictionary);
    if (node === NO_CHILD) break;
    const firstEntry = dictionary.firstEntry[node];
    const endOfEntries = dictionary.firstEntry[node + 1];
    if (firstEntry < endOfEntries) words.push({ end: offset + 1, firstEntry, endOfEntries });
  }
  return words;
}

function childOf(node: number, label: number, { firstChild, labels }: Dictionary): number {
  for (let low = firstChild[node], high = firstChild[node + 1]; low < high; ) {
    const middle = (low + high) >>> 1;
    if (labels[middle] === label) return middle;
    if (labels[middle] < label) low = middle + 1;
    else high = middle;
  }
  return NO_CHILD;
}

/** The whole run of like characters, then its first few beginnings, as far as the first character's class allows. */
function guessedEnds(text: string, start: number, dictionary: Dictionary): number[] {
  const { mainClass, classBits, guessesRun, longestGuess } = dictionary;
  const first = text.charCodeAt(start);
  const run = guessesRun[mainClass[first]] ? endOfRun(text, start, dictionary) : undefined;
  const ends = run === undefined ? [] : [run];
  for (let length = 0, end = start; length < longestGuess[mainClass[first]] && end < text.length; length++) {
    if (!(classBits[first] & classBits[text.charCodeAt(end)])) break;
    end = nextCharacter(text, end);
    if (end !== run) ends.push(end);
  }
  return ends;
}

/** Each character of a run shares a class with the one before it, though perhaps none with the first. */
function endOfRun(text: string, start: number, { classBits }: Dictionary): number | undefined {
  for (let length = 1, last = start; length <= LONGEST_RUN; length++) {
    const next = nextCharacter(text, last);
    if (next === text.length || !(classBits[text.charCodeAt(last)] & classBits[text.charCodeAt(next)])) return next;
    last = next;
  }
  return undefined;
}

function nextCharacter(text: string, offset: number): number {
  return offset + ((text.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1);
}
