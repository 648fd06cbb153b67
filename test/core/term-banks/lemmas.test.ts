import { expect, test } from "vitest";
import { Lemmas } from "../../../core/term-banks/lemmas.ts";
import { languageOf } from "../languages.ts";

test.each([
  ["fr", "hôpitaux de campagne", "hôpital de campagne"],
  ["fr", "Œufs, tests PCR", "Œuf, test PCR"],
  ["fr", "toussez", "tousser"],
  ["de", "Ventile", "Ventil"],
  ["de", "Bremse", "Bremse"],
  ["ru", "клапанами", "клапан"],
  ["cs", "čerpadlem", "čerpadlo"],
  ["zh", "阀门", "阀门"],
])("in %s, the dictionary makes %s into %s", (code, phrase, lemmas) => {
  expect(new Lemmas(languageOf(code), []).of(phrase)).toBe(lemmas);
});

test.each([
  ["en", "batteries", "battery", ["The batteries and the batteries", "a battery"]],
  ["de", "Größen", "Größe", ["die Größe"]],
  ["de", "Pumpe", "Pumpe", ["wir pumpen", "zwei Pumpen"]],
  ["de", "Reifen", "Reifen", ["reif"]],
  ["fi", "pumpussa", "pumppu", ["pumpun", "pumppua", "pumppu"]],
  ["tr", "kitabı", "kitap", ["kitaplar", "kitap"]],
  ["fi", "pumpussa", "pumpussa", ["venttiili"]],
])("in %s, the corpus makes %s into %s", (code, word, lemma, corpus) => {
  expect(new Lemmas(languageOf(code), corpus).of(word)).toBe(lemma);
});

test("a capital stays only if the corpus usually writes it", () => {
  const lemmas = new Lemmas(languageOf("fr"), ["Une vanne en Chine", "la vanne"]);
  expect(["Vannes", "Chine"].map((word) => lemmas.of(word))).toEqual(["vanne", "Chine"]);
});
