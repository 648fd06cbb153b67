import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { installedLanguages } from "../../../cli/serve/installation.ts";
import { writeSource } from "../../../core/formats/source-export.ts";
import { DEFAULT_TAGS, parseTags, requireNoTag, withTags } from "../../../core/formats/texts/tagged-text.ts";
import { glossaryConstraints, Sampler } from "../../../core/term-banks/constraints.ts";
import { readVocabulary, SpareSymbols } from "../../../core/term-banks/spare-symbols.ts";
import { file, langs } from "../formats/examples.ts";
import { languageOf } from "../languages.ts";

const SHORT = parseTags("[ | ]");
const entries = (table) => Object.entries(table).map(([source, targets]) => ({ source, targets: [targets].flat() }));
const tagged = (table, source, target, pair = langs) =>
  withTags(source, glossaryConstraints(entries(table), installedLanguages(pair))(source, target), SHORT);

describe("a glossary's term", () => {
  test("gets the listed form of the target that the translation uses", () => {
    expect(tagged({ valve: ["vanne", "soupape"] }, "Shut the (Valves).", "Fermez les soupapes.")).toBe(
      "Shut the ([ Valves | soupape ]).",
    );
  });

  test("is tagged only as often as its target stands in the translation", () => {
    expect(tagged({ valve: "vanne", seal: "joint" }, "valve, valve, seal", "la vanne")).toBe(
      "[ valve | vanne ], valve, seal",
    );
  });

  test("is not cut out of a compound", () => {
    const pair = { source: "de", target: "en" };
    expect(tagged({ Trommel: "drum" }, "Bremstrommel", "brake drum", pair)).toBe("Bremstrommel");
  });
});

describe("tags", () => {
  test("can be taken out with the targets, which gives the source back exactly", async () => {
    const glossary = entries({
      valve: "vanne",
      "safety valve": "soupape",
      阀门: "vanne",
      バルブ: "joint",
      café: "x y",
    });
    const finders = ["en", "zh", "ja", "de"].map((source) =>
      glossaryConstraints(glossary, installedLanguages({ source, target: "fr" })),
    );
    const terms = ["valve", "safety  Valves", "阀门", "バルブ", "ﾊﾞﾙﾌﾞ", "cafe\u0301", "ｖａｌｖｅ"];
    const others = [
      " ",
      " ",
      "\t",
      "\u00a0",
      "\u3000",
      "\u2028",
      "\r",
      "。",
      "「",
      ",",
      "(",
      "<",
      "の",
      "请",
      "😀",
      "$&",
    ];
    const sources = fc.array(fc.constantFrom(...terms, ...others), { maxLength: 20 }).map((parts) => parts.join(""));
    const sampler = new Sampler(1);
    const property = fc.property(
      sources,
      fc.constantFrom(...finders),
      fc.constantFrom(DEFAULT_TAGS, parseTags("ᚠ ᚢ 𐌰")),
      (source, find, tags) => {
        const text = withTags(source, sampler.choose(find(source, "vanne vanne soupape joint x y")), tags);
        expect(text.replace(new RegExp(`${tags[0]} (.*?) ${tags[1]} .*? ${tags[2]}`, "gsu"), "$1")).toBe(source);
      },
    );
    await fc.assert(property, { seed: 8, numRuns: 1000 });
    expect(sampler.sentences[3]).toBeGreaterThan(10);
  });

  test.each(["a b", "a b c d", "a a b", "<t> <t>> c", "a b \u001b"])("%j are refused", (text) => {
    expect(() => parseTags(text)).toThrow(/three tags/);
  });

  test("may stand neither in the corpus nor in a target", () => {
    expect(() => requireNoTag("a|b", SHORT, "The line", { file: "a.en", line: 3 })).toThrow(
      'a.en, line 3: The line holds the tag "|" already.',
    );
    expect(() => withTags("a", [{ span: [0, 1], target: "b]" }], SHORT)).toThrow('The target "b]" holds the tag "]"');
  });
});

describe("the sampler", () => {
  const apart = (length) => Array.from({ length }, (_, index) => ({ span: [index, index + 1], target: "x" }));

  test("halves the number of sentences with each further term, though many have few terms", () => {
    const sampler = new Sampler(1);
    const sizes = Array.from({ length: 8000 }, (_, index) => sampler.choose(apart(index % 8)).length);
    const counts = [0, 1, 2, 3, 4, 5].map((terms) => sizes.filter((size) => size === terms).length);
    expect(counts[0]).toBe(1000);
    for (const terms of [1, 2, 3, 4]) expect(counts[terms + 1] / counts[terms]).toBeCloseTo(0.5, 1);
  });

  test("chooses by its seed", () => {
    const chosen = (seed) => {
      const sampler = new Sampler(seed);
      return Array.from({ length: 20 }, () => sampler.choose(apart(9)));
    };
    expect(chosen(1)).toEqual(chosen(1));
    expect(chosen(1)).not.toEqual(chosen(2));
  });
});

describe("a vocabulary", () => {
  const symbols = ["</s>", "▁the", ":", "'", '"', "𐌰", "1"];

  test.each([
    ["YAML", `</s>: 0\n▁the: 1\n":": 2\n'''': 3\n"\\"": 4\n1: 6\n"\\U00010330": 5\n`],
    ["SentencePiece", symbols.map((symbol, index) => `${symbol}\t${-index * 1.5}\n`).join("")],
    ["JSON", JSON.stringify(Object.fromEntries(symbols.map((symbol, id) => [symbol, id])))],
  ])("is read from %s in the order of its ids", (_, text) => {
    expect(readVocabulary(file(text))).toEqual(symbols);
  });

  test.each(["some text\n", '{"a": "b"}', '{"a": 1'])("is not %j", (text) => {
    expect(() => readVocabulary(file(text))).toThrow("This is no vocabulary");
  });

  test("spares its rarest characters that stand alone and that the corpus lacks, even when normalised", () => {
    const spare = new SpareSymbols(["ᚠ", "ᚢ", "ᚦ", "ᚨ", "ж", "▁ж", "カ", "ᚱ", "~", "ﬁ", "\u0301", "▁", "<unk>"]);
    spare.exclude("ᚱ ｶ");
    expect(spare.tags()).toEqual(["ᚨ", "ᚦ", "ᚢ"]);
    spare.exclude("ᚠᚢᚦж");
    expect(() => spare.tags()).toThrow("2 single characters");
  });

  test("spares foreign letters before signs, which the next text may have", () => {
    expect(new SpareSymbols(["т", "н", "р", "тр", "▁н", "®", "•"]).tags()).toEqual(["р", "т", "•"]);
  });
});

describe("a tagged source", () => {
  const terms = [{ source: "seal", targets: ["SECRET"], sourceSpan: [2, 6] }];
  const segments = [{ id: "1", doc: "a", source: "A seal,\na valve, valves.", references: ["SECRET"], terms }];
  const written = (condition, tags, format = "tagged") =>
    writeSource(
      { langs, segments, conditions: [] },
      languageOf(langs.source),
      { name: "c", handout: [], ...condition },
      format,
      tags,
    ).text;

  test("marks the hand-out and no annotation, a segment a line", () => {
    const handout = [[...entries({ valve: ["vanne", "clapet"], pump: "pompe" }), ...entries({ valve: "soupape" })]];
    expect(written({ handout }, SHORT)).toBe("A seal, a [ valve | vanne ], [ valves | soupape ].\n");
    expect(written({})).toBe("A seal, a valve, valves.\n");
  });

  test("marks a glossary that is handed out as a whole", () => {
    expect(written({ glossary: entries({ seal: "joint" }) })).toContain(
      "A <term_start> seal <term_end> joint <trans_end>, a",
    );
  });

  test("is refused if a segment holds a tag, and no other format takes tags", () => {
    expect(() => written({}, parseTags("[ , ]"))).toThrow('Segment 1 holds the tag ","');
    expect(() => written({}, SHORT, "jsonl")).toThrow("has no tags to rename");
  });
});
