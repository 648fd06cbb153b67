import * as fc from "fast-check";
import { expect, test } from "vitest";
import { LIMITS } from "../../../core/formats/files/limits.ts";
import { Reading } from "../../../core/formats/files/reading.ts";
import { collectGlossary } from "../../../core/formats/terms/glossary-rows.ts";
import { termFormatOf } from "../../../core/formats/terms/terms.ts";
import { BANK_FORMATS } from "../../../core/term-banks/bank.ts";
import { BANK_WRITERS, groupConcepts } from "../../../core/term-banks/concepts.ts";

const LANGS = { source: "en", target: "fr" };
const pair = (source, target, more) => ({ source, target, synonymOf: null, preferredAt: null, ...more });

function load(text) {
  const reading = new Reading({ name: "bank", bytes: new TextEncoder().encode(text) }, LANGS, LIMITS);
  return collectGlossary(reading, termFormatOf(reading));
}

test("a shared source or a named synonym makes one concept, a shared target does not, and the last pick holds", () => {
  const pairs = [
    pair("lawyer", "avocat", { preferredAt: 1, synonymOf: "attorney" }),
    pair("Lawyer", "juriste", { preferredAt: 2 }),
    pair("attorney", "avoué", { synonymOf: "lawyer" }),
    pair("avocado", "avocat"),
    pair("who", "qui"),
    pair("WHO", "OMS"),
  ];
  expect(groupConcepts(pairs, "en")).toEqual([
    { sources: ["attorney", "lawyer", "Lawyer"], targets: ["juriste", "avocat", "avoué"], preferred: "juriste" },
    { sources: ["avocado"], targets: ["avocat"] },
    { sources: ["who"], targets: ["qui"] },
    { sources: ["WHO"], targets: ["OMS"] },
  ]);
});

test.each(BANK_FORMATS)("a bank exported as %s loads back as the same glossary", async (format) => {
  const term = fc.constantFrom(
    "=1+1",
    "-ase",
    "@home",
    'a "b", c',
    "<b> & d;e;f;g;h;i",
    "l'eau",
    "防疫",
    "7",
    "'s",
    "Regulation (EU)",
    "input / output",
    "approx.",
  );
  const pairs = fc.array(
    fc.record({ source: term, target: term, synonymOf: fc.option(term), preferredAt: fc.option(fc.nat()) }),
    { minLength: 1 },
  );
  const property = fc.asyncProperty(pairs, async (approved) => {
    const concepts = groupConcepts(approved, "en");
    const entries = concepts.flatMap(({ sources, ...forms }) => sources.map((source) => ({ source, ...forms })));
    expect(load(BANK_WRITERS[format].write(concepts, LANGS))).toEqual(entries);
  });
  await fc.assert(property, { seed: 8 });
});

test("a glossary's column of yes and no says whether the row's target is preferred", () => {
  expect(load("en,fr,preferred\nvalve,vanne,yes\nvalve,clapet,no")).toEqual([
    { source: "valve", targets: ["vanne"], preferred: "vanne" },
    { source: "valve", targets: ["clapet"] },
  ]);
});
