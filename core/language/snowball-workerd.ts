// The package's own browser entry fetches its WASM, which workerd forbids, and its exports map hides these two files.
import { initSync, Languages, Stemmer } from "../../node_modules/multilingual-stemmer/dist/browser/index.js";
// @ts-expect-error The package types this file as an instance's exports, but workerd imports it as a compiled module.
import module from "../../node_modules/multilingual-stemmer/dist/browser/index_bg.wasm";

export { Languages };

export function createStemmer(language: Languages): (word: string) => string {
  // It does nothing after the first time.
  initSync({ module });
  const stemmer = new Stemmer(language);
  return (word) => stemmer.stem(word);
}
