import { type Dictionary, encodeDictionary } from "../../core/language/ipadic.ts";
import { readCharacterClasses } from "./character-classes.ts";
import { type Entry, readConnections, readEntries, readWords } from "./seed.ts";

export function compileDictionary(): Uint8Array {
  const { entries, ...trie } = buildTrie(readWords());
  const { names, tables } = readCharacterClasses();
  const guesses = readEntries("unk.def");
  const firstGuessEntry = [entries.length];
  for (const name of names) firstGuessEntry.push(entries.push(...guesses.filter(({ surface }) => surface === name)));
  return encodeDictionary({
    ...trie,
    ...tables,
    contexts: Uint16Array.from(entries, ({ context }) => context),
    costs: Int16Array.from(entries, ({ cost }) => cost),
    connections: readConnections(),
    firstGuessEntry: Uint32Array.from(firstGuessEntry),
  });
}

function buildTrie(words: Entry[]): Pick<Dictionary, "firstChild" | "labels" | "firstEntry"> & { entries: Entry[] } {
  // Each node has the words that begin with its path. The loop goes on to the nodes that it adds.
  const nodes = [{ label: 0, depth: 0, words }];
  const entries: Entry[] = [];
  const firstChild = [nodes.length];
  const firstEntry = [entries.length];
  for (const { depth, words: below } of nodes) {
    const longer = below.filter(({ surface }) => surface.length > depth);
    const children = [...Map.groupBy(longer, ({ surface }) => surface.charCodeAt(depth))].sort(([a], [b]) => a - b);
    firstChild.push(nodes.push(...children.map(([label, group]) => ({ label, depth: depth + 1, words: group }))));
    firstEntry.push(entries.push(...below.filter(({ surface }) => surface.length === depth)));
  }
  return {
    firstChild: Uint32Array.from(firstChild),
    labels: Uint16Array.from(nodes, ({ label }) => label),
    firstEntry: Uint32Array.from(firstEntry),
    entries,
  };
}
