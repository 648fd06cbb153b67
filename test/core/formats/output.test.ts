import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { readOutput } from "../../../core/formats/output.ts";
import {
  codes,
  file,
  jsonl,
  lines,
  numbered,
  OUTPUTS,
  output,
  problem,
  problemsOf,
  SOURCES,
  sgml,
  TEST_SET,
  TRANSLATIONS,
} from "./examples.ts";

describe.each(Object.entries(OUTPUTS))("an output in %s", (format, text) => {
  const clean = { lines: TRANSLATIONS, format, warnings: [] };

  test.each([
    ["as it is", text],
    ["with a byte order mark", `\uFEFF${text}`],
    ["with CRLF", text.replaceAll("\n", "\r\n")],
    ["with no final newline", text.trimEnd()],
    ["with blank lines at the end", `${text}\n \r\n\n`],
  ])("gives its translations %s", (_, variant) => {
    expect(output(variant)).toEqual(clean);
  });

  test.each(["a.txt", "a.sgm", "a.jsonl"])("is told by its content, though named %s", (name) => {
    expect(readOutput(file(text, name), TEST_SET)).toEqual(clean);
  });

  test.each([
    ["UTF-8", Buffer.from(`\uFEFF${text}`)],
    ["UTF-16LE", Buffer.from(`\uFEFF${text}`, "utf16le")],
    ["UTF-16BE", Buffer.from(`\uFEFF${text}`, "utf16le").swap16()],
    ["gzipped UTF-16", gzipSync(Buffer.from(`\uFEFF${text}`, "utf16le"))],
  ])("is read in %s by its byte order mark, whatever encoding is named", (_, bytes) => {
    for (const encoding of [undefined, "windows-1252"]) {
      expect(readOutput({ name: "upload", bytes }, TEST_SET, { encoding })).toEqual(clean);
    }
  });

  test.each([
    ["UTF-16 with no byte order mark", Buffer.from(text.replaceAll("ô", "o"), "utf16le")],
    ["Windows-1252", Buffer.from(text, "latin1")],
  ])("is refused in %s, with the cure", (_, bytes) => {
    expect(problemsOf(() => readOutput({ name: "upload", bytes }, TEST_SET))).toEqual([
      problem("not_utf8", expect.any(Number), "Save it as UTF-8"),
    ]);
  });

  // A line of WMT26 is a document, and its counts have tests of their own.
  test.runIf(format !== "wmt26")("is refused with both counts when a segment is skipped", () => {
    const short = text.replace(/^.*pompe.*\n/m, "");
    expect(problemsOf(() => output(short))[0]).toEqual(
      problem("segment_count", undefined, "has 2 segments, but the test set has 3"),
    );
  });
});

test.each(["", "\uFEFF", "\n\n\n", " \r\n"])("the empty file %j is refused", (text) => {
  expect(problemsOf(() => output(text))).toEqual([problem("empty_file")]);
});

test("a byte that is not UTF-8 is given its line", () => {
  const bytes = Buffer.from(OUTPUTS.text, "latin1");
  expect(problemsOf(() => readOutput({ name: "upload", bytes }, TEST_SET))[0].line).toBe(3);
});

test.each([
  ["a JSON array", "document_count", JSON.stringify(TRANSLATIONS)],
  ["indented JSON", "document_count", JSON.stringify(["Un"], null, 2)],
  ["JSONL with other keys", "unknown_format", jsonl(TRANSLATIONS.map((hypothesis) => ({ hypothesis })))],
  ["XML", "source_as_output", '<?xml version="1.0"?>\n<dataset><doc id="a"><seg id="1">Un</seg></doc>\n</dataset>\n'],
  ["a web page", "unknown_format", "<!DOCTYPE html>\n<html><body>Not found\n</body></html>\n"],
])("%s is never scored as plain text, but refused as %s", (_, code, text) => {
  expect(codes(problemsOf(() => output(text)))).toEqual([code]);
});

describe("plain text", () => {
  test.each([
    "<b>Fermez</b> la vanne.",
    "< 5 bars",
    "<doc> est une balise.",
    '<seg id="1"> est une balise.',
    '<?xml version="1.0"?> ouvre le fichier.',
    "{0} vannes",
    "{",
    '{"fr": "Fermez"}',
    "[Musique]",
    '["a", "b"]',
  ])("may begin with %s", (first) => {
    const texts = [first, ...TRANSLATIONS.slice(1)];
    expect(output(lines(texts))).toMatchObject({ lines: texts, format: "text" });
  });

  test("keeps each line as it was sent, and only LF and CRLF end one", () => {
    const texts = [" Un\u2028deux ", "Trois\u0085quatre\rcinq", "\tSix &amp; sept"];
    expect(output(lines(texts)).lines).toEqual(texts);
  });

  test.each([0, 1, 2])("has an empty translation where line %i is empty", (index) => {
    const texts = TRANSLATIONS.with(index, "");
    const read = output(lines(texts));
    expect(read.lines).toEqual(texts);
    expect(codes(read.warnings)).toContain("empty_segments");
  });

  test("with lone CRs for line ends is told so", () => {
    expect(problemsOf(() => output(TRANSLATIONS.join("\r")))[0].message).toContain("lone CR");
  });

  describe("that is out of step", () => {
    const lengths = Array.from({ length: 60 }, (_, index) => 1 + ((index * 7) % 19));
    const source = numbered(lengths.map((length) => "Word ".repeat(length)));
    const texts = lengths.map((length) => "Parole ".repeat(length));

    test("is told where a line was skipped", () => {
      const [{ message }] = problemsOf(() => output(lines(texts.toSpliced(20, 1)), source));
      expect(message).toContain("skipped or joined to another near line 21");
    });

    test("is told where a line was added", () => {
      const [{ message }] = problemsOf(() => output(lines(texts.toSpliced(20, 0, "")), source));
      expect(message).toContain("added or split in two near line 21");
    });

    test("is refused even if a blank last line makes up the count", () => {
      const text = lines([...texts.toSpliced(20, 1), ""]);
      expect(problemsOf(() => output(text, source))).toEqual([problem("segment_count", undefined, "59 segments")]);
    });

    test("differs from one whose last translation is empty", () => {
      expect(output(lines(texts.with(-1, "")), source).lines).toEqual(texts.with(-1, ""));
    });
  });
});

describe("SGML", () => {
  const named = (...names) => names.map((name) => ({ doc: name.split(" ")[0], id: name.split(" ")[1] }));

  test("is matched by document and id, in any order", () => {
    const text = sgml("tstset", TRANSLATIONS.toReversed(), named("leaflet 1", "manual 2", "manual 1"));
    expect(output(text).lines).toEqual(TRANSLATIONS);
  });

  test("loses its term tags and keeps any other markup", () => {
    const text = sgml("tstset", ["La <term> vanne </term> fuit", "<b>Un</b> <doc>", "&amp;gt; 5 < 6 & 7"]);
    expect(output(text).lines).toEqual(["La vanne fuit", "<b>Un</b> <doc>", "&gt; 5 < 6 & 7"]);
  });

  test("has each repeated, unknown and missing id listed", () => {
    const text = sgml("tstset", TRANSLATIONS, named("manual 1", "manual 1", "leaflet 9"));
    expect(problemsOf(() => output(text))).toEqual([
      problem("repeated_id", 6, "from line 3"),
      problem("unknown_id", 9, 'segment "9" of document "leaflet"'),
      problem("missing_id", undefined, 'segment "2" of document "manual"'),
      problem("missing_id", undefined, 'segment "1" of document "leaflet"'),
    ]);
  });

  test("for another test set has its document named once", () => {
    const text = sgml("tstset", TRANSLATIONS, named("news 1", "news 2", "news 3"));
    expect(problemsOf(() => output(text)).filter(({ code }) => code !== "missing_id")).toEqual([
      problem("unknown_document", 3, '"news"'),
    ]);
  });

  test("is taken in order, with a warning, when the test set has no ids of its own", () => {
    const read = output(OUTPUTS.sgml, numbered(SOURCES));
    expect(read.lines).toEqual(TRANSLATIONS);
    expect(codes(read.warnings)).toEqual(["matched_in_order"]);
  });

  test("is refused when it is the source", () => {
    expect(problemsOf(() => output(sgml("srcset", SOURCES)))).toEqual([problem("source_as_output", 1)]);
  });

  test("is refused when it declares another language", () => {
    const text = OUTPUTS.sgml.replace("<tstset", '<tstset trglang="de"');
    expect(problemsOf(() => output(text))).toEqual([problem("wrong_language", 1, "German")]);
  });

  test("is refused when it is cut off inside a segment", () => {
    const text = OUTPUTS.sgml.slice(0, OUTPUTS.sgml.indexOf("joint"));
    expect(problemsOf(() => output(text))).toEqual([problem("invalid_sgml", 9, "cut off")]);
  });
});

describe("JSONL", () => {
  const rows = TRANSLATIONS.map((fr, index) => ({ en: SOURCES[index], fr }));

  test.each([" FR ", "fr-FR", "fr_XX"])("may have %j for its language's key", (key) => {
    expect(output(OUTPUTS.wmt25.replaceAll('"fr"', `"${key}"`)).lines).toEqual(TRANSLATIONS);
  });

  test("may leave out the source, and have other keys", () => {
    const text = jsonl(TRANSLATIONS.map((fr) => ({ id: 7, source: "manual", terms: {}, fr })));
    expect(output(text).lines).toEqual(TRANSLATIONS);
  });

  test("keeps line breaks and spaces in a translation", () => {
    expect(output(jsonl(rows.with(0, { fr: " Un\ndeux " }))).lines[0]).toBe(" Un\ndeux ");
  });

  test("may change the white space of a source, but nothing else", () => {
    const changed = [{ ...rows[0], en: " Close  the valve . " }, { ...rows[1], en: "The pump is quiet." }, rows[2]];
    expect(problemsOf(() => output(jsonl(changed)))).toEqual([problem("source_mismatch", 2, "segment 2")]);
  });

  test("with a skipped line is told where", () => {
    expect(problemsOf(() => output(jsonl(rows.toSpliced(1, 1))))[0].message).toContain("near line 2");
  });

  test.each([
    ["WMT25's", SOURCES.map((en) => ({ en, terms: {} }))],
    ["Termboard's", SOURCES.map((source) => ({ source, terms: [] }))],
  ])("is refused when it is %s source", (_, objects) => {
    expect(codes(problemsOf(() => output(jsonl(objects))))).toEqual(["source_as_output"]);
  });

  test("has a cut-off line, a null and a missing translation listed at once", () => {
    const text = `{"en": "Close the va\n${jsonl([{ fr: null }, { en: SOURCES[2] }])}`;
    expect(problemsOf(() => output(text))).toEqual([
      problem("invalid_json", 1, "cut off"),
      problem("invalid_field", 2, '"fr" is null'),
      problem("invalid_field", 3, '"fr" is missing'),
    ]);
  });

  test("that was printed by Python is refused as invalid", () => {
    const text = OUTPUTS.wmt25.replaceAll('"', "'");
    expect(codes(problemsOf(() => output(text)))).toEqual(Array(3).fill("invalid_json"));
  });

  test("has at most 20 problems listed", () => {
    expect(problemsOf(() => output(jsonl(Array(50).fill({ fr: null }))))).toHaveLength(20);
  });

  test("with ids is matched by them, in any order", () => {
    expect(output(lines(OUTPUTS.jsonl.trim().split("\n").reverse())).lines).toEqual(TRANSLATIONS);
  });

  test("into Indonesian has its translation under id", () => {
    const source = { ...numbered(["Close it."]), langs: { source: "en", target: "id" } };
    expect(output(jsonl([{ en: "Close it.", id: "Tutup." }]), source).lines).toEqual(["Tutup."]);
    expect(output(jsonl([{ id: 1, translation: "Tutup." }]), source).lines).toEqual(["Tutup."]);
  });

  test("cannot put a terminal's escape codes into a message", () => {
    const problems = problemsOf(() => output(jsonl([{ id: "\u001b[2J", doc: "manual", translation: "Un" }])));
    expect(problems.find(({ code }) => code === "unknown_id").message).toContain('"\uFFFD[2J"');
  });
});

test.each([
  ["code fence", '```json\n["Un.", "Deux."]\n```\n'],
  ["under a comment", '// Run 1\n// Monday\n["Un.", "Deux."]\n'],
])("JSON that would pass for three lines of text is refused, with the words %j", (cause, text) => {
  expect(() => readOutput(file(text), numbered(["One.", "Two.", "Three."]))).toThrow(cause);
});
