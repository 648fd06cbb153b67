import { describe, expect, test } from "vitest";
import { termSharer } from "../../../core/formats/shared-terms.ts";
import { readTestSet } from "../../../library/index.ts";
import {
  codes,
  file,
  jsonl,
  langs,
  lines,
  problem,
  problemsOf,
  REFERENCES,
  SOURCES,
  sgml,
  TRANSLATIONS,
  whole,
  wmt26,
} from "./examples.ts";

const source = file(lines(SOURCES), "source");
const references = [file(lines(REFERENCES), "reference")];
const read = (files) => readTestSet({ langs, source, references, ...files });

describe("plain text", () => {
  test("is one document of numbered segments, with one condition that hands out nothing", () => {
    expect(read({ references: [...references, file(lines(TRANSLATIONS))] })).toEqual({
      format: "text",
      warnings: [],
      findings: { dropped: [], neverFound: [] },
      testSet: {
        langs,
        segments: SOURCES.map((text, index) => ({
          id: String(index + 1),
          doc: "all",
          source: text,
          references: [REFERENCES[index], TRANSLATIONS[index]],
          terms: [],
        })),
        conditions: [{ name: "default", handout: [[], [], []] }],
      },
    });
  });

  test("needs no source", () => {
    expect(read({ source: undefined }).testSet.segments.map((segment) => segment.source)).toEqual(["", "", ""]);
  });

  test("gives the same test set however its files were saved", () => {
    const saved = {
      source: file(`\uFEFF${SOURCES.join("\r\n")}`),
      references: [file(`${lines(REFERENCES)}\n\n`)],
    };
    expect(read(saved)).toEqual(read({}));
  });

  test("is refused with both counts when a reference is short", () => {
    expect(problemsOf(() => read({ references: [file(lines(REFERENCES.slice(1)))] }))).toEqual([
      problem("segment_count", undefined, "has 2 segments, but source has 3"),
    ]);
  });

  test("may end in an empty source", () => {
    expect(read({ source: file(lines(SOURCES.with(2, ""))) }).testSet.segments[2].references).toEqual([REFERENCES[2]]);
  });

  test("gets a warning for an empty reference", () => {
    expect(codes(read({ references: [file(lines(REFERENCES.with(1, "")))] }).warnings)).toEqual(["empty_references"]);
  });

  test("gets a warning for decomposed accents, which would cost every system points", () => {
    const decomposed = file(lines(REFERENCES).normalize("NFD"));
    expect(codes(read({ references: [decomposed] }).warnings)).toEqual(["decomposed_references"]);
  });

  test("is refused when its lines end in a lone CR", () => {
    const files = { source: undefined, references: [file(REFERENCES.join("\r"))] };
    expect(problemsOf(() => read(files))).toEqual([problem("line_ends")]);
  });

  test("has the problems of all its files listed at once", () => {
    const problems = problemsOf(() => read({ source: file("", "a"), references: [file("\0", "b")] }));
    expect(problems).toMatchObject([
      { file: "a", code: "empty_file" },
      { file: "b", code: "not_utf8" },
    ]);
  });
});

describe("a file of documents", () => {
  test("gives each segment the id that is last on its line", () => {
    const { segments } = read({ docs: file("news\tfirst\r\n first \t\nweb\tsecond one\n\n") }).testSet;
    expect(segments.map(({ doc }) => doc)).toEqual(["first", "first", "second one"]);
  });

  test.each([
    ["news\ta\nnews\ta\tcheck this\nweb\tb\n", 2, 'a third column, "check this"'],
    ["a\tdone\na\tto do\nb\tdone\n", 3, '"done" follows both "a" and "b"'],
    ["a\na\tcheck this\nb\n", 2, '"a" is a document on another line'],
  ])("with a column of notes is refused: %j", (text, line, cause) => {
    expect(problemsOf(() => read({ docs: file(text) }))).toEqual([problem("ambiguous_columns", line, cause)]);
  });

  test("loses the quotes that a spreadsheet put around its cells", () => {
    expect(read({ docs: file('"news"\t"a"\n"news"\t"a"\n"web"\t"b"\n') })).toEqual(
      read({ docs: file("news\ta\nnews\ta\nweb\tb\n") }),
    );
  });

  test("needs a line for each segment", () => {
    expect(problemsOf(() => read({ docs: file("a\nb\n") }))).toEqual([problem("segment_count", undefined, "has 3")]);
  });

  test("has its blank lines skipped, since no document is nameless", () => {
    expect(read({ docs: file("a\n\t\na\nb\n") })).toEqual(read({ docs: file("a\na\nb\n") }));
  });

  test("replaces a test set's own documents with a warning, as long as ids stay apart", () => {
    const files = { references: [file(sgml("refset", REFERENCES))] };
    expect(codes(read({ ...files, docs: file("a\nb\nb\n") }).warnings)).toEqual(["documents_replaced"]);
    expect(problemsOf(() => read({ ...files, docs: file("a\na\na\n") }))).toEqual([problem("repeated_id", 3)]);
  });
});

test.each([
  ["missing_reference", { references: [] }],
  ["conflicting_files", { testset: file(jsonl([{ references: ["Un"] }])) }],
  ["misplaced_file", { references: [file(jsonl([{ references: ["Un"] }]))] }],
  ["unknown_format", { source: undefined, references: [], testset: source }],
  ["unknown_format", { terms: source }],
])("a wrong choice of files is refused as %s", (code, files) => {
  expect(codes(problemsOf(() => read(files)))).toEqual([code]);
});

describe("WMT25 JSONL", () => {
  const rows = [
    { en: SOURCES[0], fr: REFERENCES[0], noterm: {}, random: { close: "fermez" }, proper: { valve: "vanne" } },
    { en: SOURCES[1], fr: REFERENCES[1], noterm: {}, random: {}, proper: {} },
  ];
  const valve = { source: "valve", targets: ["vanne"] };

  test("is one document, annotated with the proper terms, and declares its conditions in a fixed order", () => {
    expect(whole(jsonl(rows))).toEqual({
      format: "wmt25",
      warnings: [],
      findings: { dropped: [], neverFound: [] },
      testSet: {
        langs,
        segments: [
          { id: "1", doc: "all", source: SOURCES[0], references: [REFERENCES[0]], terms: [valve] },
          { id: "2", doc: "all", source: SOURCES[1], references: [REFERENCES[1]], terms: [] },
        ],
        conditions: [
          { name: "proper", handout: [[valve], []] },
          { name: "random", handout: [[{ source: "close", targets: ["fermez"] }], []] },
          { name: "noterm", handout: [[], []] },
        ],
      },
    });
  });

  test("declares only the conditions that it has", () => {
    const { conditions } = whole(jsonl(rows.map(({ random, ...row }) => row))).testSet;
    expect(conditions.map(({ name }) => name)).toEqual(["proper", "noterm"]);
  });

  test("keeps the hand-out apart from the annotations", () => {
    const { segments, conditions } = whole(jsonl(rows)).testSet;
    segments[0].terms[0].targets.push("clapet");
    expect(conditions[0].handout[0]).toEqual([valve]);
  });

  test("keeps terms that are named like an object's own properties", () => {
    const { segments } = whole('{"en": "a", "fr": "b", "proper": {"__proto__": "x", "constructor": "y"}}').testSet;
    expect(segments[0].terms.map((term) => term.source)).toEqual(["__proto__", "constructor"]);
  });

  test("gets a warning for terms under another key", () => {
    expect(codes(whole(jsonl([{ en: "a", fr: "b", terms: { a: "b" } }])).warnings)).toEqual(["unknown_key"]);
  });

  test.each([
    ["wrong_language", { en: "a", de: "b", proper: {} }],
    ["invalid_field", { en: "a", fr: null, proper: {} }],
    ["invalid_field", { en: "a", fr: "b", proper: "c" }],
    ["invalid_field", { en: "a", fr: "b", proper: "same" }],
  ])("is refused as %s for %j", (code, row) => {
    expect(codes(problemsOf(() => whole(jsonl([row]))))).toEqual([code]);
  });
});

describe("Termboard JSONL", () => {
  const term = { source: "valve", targets: ["vanne"] };
  const row = { source: SOURCES[0], references: [REFERENCES[0]] };

  test("needs only references, and takes null for what is left out", () => {
    const rows = [
      { references: ["Un"] },
      { id: 7, doc: null, references: ["Deux"], terms: [{ ...term, preferred: null }] },
    ];
    expect(whole(jsonl(rows)).testSet.segments).toStrictEqual([
      { id: "1", doc: "all", source: "", references: ["Un"], terms: [] },
      { id: "7", doc: "all", source: "", references: ["Deux"], terms: [term] },
    ]);
  });

  test("hands out nothing where a line leaves out a condition", () => {
    const { conditions } = whole(jsonl([row, { ...row, conditions: [{ name: "glossary", terms: [term] }] }])).testSet;
    expect(conditions).toEqual([{ name: "glossary", handout: [[], [term]] }]);
  });

  test("gets a warning for a misspelt key", () => {
    expect(whole(jsonl([{ ...row, term: [term] }])).warnings).toEqual([
      { code: "unknown_key", message: expect.stringContaining('"term" is ignored') },
    ]);
  });

  test.each([
    ["invalid_field", '"source" is missing', { source: undefined }],
    ["invalid_field", '"references" is missing', { references: undefined }],
    ["invalid_field", "a list of one or more strings", { references: "Un" }],
    ["invalid_field", '"references.0" is null', { references: [null] }],
    ["invalid_field", '"terms.1.targets" cannot be used', { terms: [term, { ...term, targets: [] }] }],
    ["invalid_field", "a name twice", { conditions: Array(2).fill({ name: "a", terms: [] }) }],
    ["invalid_term", "not among", { terms: [{ ...term, preferred: "clapet" }] }],
    ["invalid_term", "end ≤ 16", { terms: [{ ...term, referenceSpan: [10, 17] }] }],
    ["invalid_term", "sourceSpan", { terms: [{ ...term, sourceSpan: [3, 3] }] }],
    ["reference_count", "2 references", { references: ["Un", "Deux"] }],
    ["repeated_id", "from line 1", { id: 1 }],
  ])("is refused as %s, saying %s", (code, words, change) => {
    expect(problemsOf(() => whole(jsonl([row, { ...row, ...change }])))).toEqual([problem(code, 2, words)]);
  });
});

describe.each([
  [
    "WMT25",
    (entries) =>
      jsonl([
        {
          en: "a",
          fr: "b",
          proper: {},
          random: Object.fromEntries(entries.map(({ source, targets }) => [source, targets])),
        },
      ]),
  ],
  ["Termboard JSONL", (terms) => jsonl([{ references: ["b"], conditions: [{ name: "random", terms }] }])],
  ["WMT26", (random) => wmt26(["a", null, null], { glossary: { random } })],
])("a hand-out in %s", (_, write) => {
  const valve = { source: "valve", targets: ["vanne"] };
  const read = (entries) => {
    const { testSet, warnings } = whole(write(entries));
    const { glossary, handout } = testSet.conditions.find(({ name }) => name === "random");
    return { terms: glossary ?? handout[0], warnings: warnings.filter(({ code }) => code === "incomplete_entries") };
  };

  test.each([[[""]], [[" "]], [[]], [null], [[null]], [[true]], [{}]])(
    "loses only the entry whose targets are %j",
    (targets) => {
      expect(read([{ source: "nut", targets }, valve])).toEqual({
        terms: [valve],
        warnings: [{ code: "incomplete_entries", message: expect.stringContaining('"nut"') }],
      });
    },
  );

  test("keeps an entry that has a blank form among others", () => {
    expect(read([{ source: "valve", targets: ["", "vanne"] }])).toEqual({ terms: [valve], warnings: [] });
  });
});

test("equal occurrences are shared, and the test set's JSON stays the same", () => {
  const buoy = { source: "buoy", targets: ["bouée", "balise"] };
  const terms = [
    buoy,
    buoy,
    { ...buoy, sourceSpan: [0, 4] },
    { ...buoy, referenceSpan: [2, 7] },
    { ...buoy, preferred: "balise" },
    { ...buoy, targets: ["bouée"] },
    { ...buoy, sourceSpan: [0, 5], referenceSpan: [0, 4] },
    { ...buoy, sourceSpan: [1, 4], referenceSpan: [0, 1028] },
  ];
  const json = JSON.stringify({ segments: [{ terms }, { terms: terms.toReversed() }] });
  const testSet = JSON.parse(json);
  testSet.segments.forEach(termSharer());
  const [first, second, spanned] = testSet.segments[0].terms;
  expect(JSON.stringify(testSet)).toBe(json);
  expect(second).toBe(first);
  expect(testSet.segments[0].terms[6].referenceSpan).toBe(spanned.sourceSpan);
  expect(spanned.targets).toBe(first.targets);
});
