import { expect, test } from "vitest";
import { Language } from "../../../core/language/language.ts";
import { Glossary } from "../../../core/terms/glossary.ts";
import { Matcher } from "../../../core/terms/matcher.ts";

function inventedLanguage() {
  const read = [];
  const readData = (path) => {
    read.push(path);
    return new TextEncoder().encode(JSON.stringify({ leaves: ["leaf", "leave"], left: ["left", "leave"] }));
  };
  const open = (read) => {
    const lemmas = JSON.parse(new TextDecoder().decode(read("lemmas.json")));
    return (word) => ({ stem: word, lemmas: lemmas[word] ?? [word] });
  };
  return { language: new Language("xx", readData, { method: "list", version: 1, files: ["lemmas.json"], open }), read };
}

test.each([
  ["leaf", "the leaves fall", true],
  ["leave", "the leaves fall", true],
  ["leaves", "he left", true],
  ["leaf", "he left", false],
  ["leaf spring", "two leaves spring", true],
  ["sick leave form", "a sick leaves form", true],
  ["leaves left leaves left leaves", "leaf leave leaf leave leaf", true],
  ["leaves left leaves left leaves", "leaf leave leaf leave tree", false],
])("a word with several lemmas matches by any of them: %s in %s", (source, text, isFound) => {
  const glossary = new Glossary([{ source, targets: ["x"] }], new Matcher(inventedLanguage().language, "inflected"));
  expect(glossary.findIn(text)).toHaveLength(Number(isFound));
});

test("a language reads its data once, when it first meets a word", () => {
  const { language, read } = inventedLanguage();
  expect(read).toEqual([]);
  language.tokenize("leaves left");
  language.tokenize("more");
  expect(read).toEqual(["lemmas.json"]);
});
