import { gzipSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { isZip } from "../../../core/formats/files/archives.ts";
import { LIMITS } from "../../../core/formats/files/limits.ts";
import { readOutput } from "../../../core/formats/output.ts";
import { settleOutputs } from "../../../core/formats/output-choice.ts";
import { listOutputs } from "../../../core/formats/output-zip.ts";
import { codes, file, langs, OUTPUTS, problemsOf, TEST_SET, TRANSLATIONS } from "./examples.ts";

const WMT = ["proper", "random", "noterm"];
const target = (slug, language, conditions = WMT) => ({ slug, langs: { source: "en", target: language }, conditions });
const TASKS = {
  single: [{ slug: "pumps", langs, conditions: ["default"] }],
  wmt25: [target("en-de", "de"), target("en-es", "es"), { ...target("track-2", "zh"), hasYears: true }],
  yearly: [{ slug: "pumps", langs, conditions: ["default"], hasYears: true }],
  dated: [target("news-2024", "de", ["default"]), target("news-2025", "de", ["default"])],
  wmt26: [
    target("medical-track1", "pl"),
    target("medical-track2", "pl", ["sample", "noterm"]),
    target("mechanical-engineering", "pl"),
    target("basque", "eu"),
  ],
};

const zipOf = (files) => ({
  name: "upload",
  bytes: zipSync(
    Object.fromEntries(files.map(([path, data = "Un"]) => [path, typeof data === "string" ? strToU8(data) : data])),
  ),
});
const list = (paths, task = "single") => listOutputs(zipOf(paths.map((path) => [path])), TASKS[task]);
const unpackAll = (zip, options) => listOutputs(zip, TASKS.single, options).map((entry) => entry.unpack());
const textOf = ({ bytes }) => new TextDecoder().decode(bytes);

test("a zip is told by its content", () => {
  expect([zipOf([["a.txt"]]), file("PK is a key.", "a.zip")].map(isZip)).toEqual([true, false]);
});

test.each([
  ["single", "mine.txt", "mine", "pumps", "default"],
  ["single", "gpt-4.1.fr.gz", "gpt-4.1", "pumps", "default"],
  ["single", "out\\Système.en-fr.txt", "Système", "pumps", "default"],
  ["wmt25", "out/mine.ende.proper.jsonl", "mine", "en-de", "proper"],
  ["wmt25", "gpt-4.1-nano.enes.noterm.jsonl.gz", "gpt-4.1-nano", "en-es", "noterm"],
  ["wmt25", "Mine.v2.Random.EN-DE.txt", "Mine.v2", "en-de", "random"],
  ["wmt25", "llama-3.2.2015.enzh.proper.jsonl", "llama-3.2", "track-2", "proper"],
  ["wmt25", "nmt.2024.en-de.noterm.txt", "nmt.2024", "en-de", "noterm"],
  ["wmt25", "nmt.ende.2025.noterm.jsonl", "nmt.2025", "en-de", "noterm"],
  ["wmt25", "nmt.proper.V1.ende.jsonl", "nmt.V1", "en-de", "proper"],
  ["wmt25", "nmt.proper.big.ende.txt", "nmt.big", "en-de", "proper"],
  ["wmt25", "nmt.ende.proper.v2.txt", "nmt.v2", "en-de", "proper"],
  ["wmt26", "nmt.proper.run2.eneu.json", "nmt.run2", "basque", "proper"],
  ["single", "nmt.random.v2.txt", "nmt.random.v2", "pumps", "default"],
  ["single", "nmt.2024.txt", "nmt.2024", "pumps", "default"],
  ["dated", "nmt.2025.ende.txt", "nmt", "news-2025", "default"],
  ["dated", "nmt.2024.news-2025.txt", "nmt.2024", "news-2025", "default"],
  ["wmt25", "proper.track-2.noterm.jsonl", "proper", "track-2", "noterm"],
  ["wmt26", "My MT+.random.mechanical-engineering.enpl.json", "My MT+", "mechanical-engineering", "random"],
  ["wmt26", "mine.sample.medical.enpl.json", "mine", "medical-track2", "sample"],
  ["wmt26", "track1/mine.noterm.medical.enpl.json", "mine", "medical-track1", "noterm"],
  ["wmt26", "mine.proper.energy.eneu.json", "mine", "basque", "proper"],
])("in a task like %s, %s is %s on %s under %s", (task, path, system, testSet, condition) => {
  expect(list([path], task)).toMatchObject([{ system, testSet, condition }]);
});

test.each([
  ["wmt25", "mine.enru.proper.jsonl", "unknown_name", "mine.en-de.proper.jsonl"],
  ["wmt25", "mine.ende.jsonl", "ambiguous_name", "mine.en-de.proper.jsonl, mine.en-de.random.jsonl"],
  ["wmt25", "mine.proper.txt", "ambiguous_name", "mine.en-es.proper.txt"],
  ["wmt26", "mine.noterm.medical.enpl.json", "ambiguous_name", "mine.medical-track2.noterm.json"],
  ["wmt25", "nmt.2024.ende.txt", "ambiguous_name", "nmt.2024.en-de.proper.txt"],
  ["single", "mine.fren.txt", "unknown_name", "mine.pumps.txt"],
  ["single", "mine.random.txt", "unknown_name", "mine.pumps.txt"],
])("in a task like %s, %s is refused as %s, offering %s", (task, path, code, naming) => {
  expect(problemsOf(() => list([path], task))).toEqual([
    { code, file: path, message: expect.stringContaining(naming) },
  ]);
});

test("the naming that a refusal offers works for every place, however odd its name", () => {
  const targets = [
    target("en-de", "de", ["2024", "v1.5", "en-de"]),
    target("en-de-dev", "de"),
    target("2025", "de"),
    target("sample", "de", ["default"]),
    target("a", "es", ["txt", "With terms"]),
  ];
  for (const { slug: testSet, conditions } of targets) {
    for (const condition of conditions) {
      const path = `mine.${testSet}${conditions.length > 1 ? `.${condition}` : ""}.txt`;
      expect(listOutputs(zipOf([[path]]), targets)).toMatchObject([{ system: "mine", testSet, condition }]);
    }
  }
});

describe("a name that fits a test set in each track", () => {
  const tracks = [
    { ...target("medical", "pl"), track: "track1" },
    { ...target("medical-b", "pl", ["sample", "noterm"]), track: "track2" },
  ];
  const NAME = "My MT+.noterm.medical.enpl.json";
  const sourceOf = (lengths) => ({
    langs: tracks[0].langs,
    conditions: [],
    segments: lengths.map((length, index) => ({ id: "1", doc: String(index), source: "word ".repeat(length) })),
  });
  const outputOf = (lengths) =>
    JSON.stringify(
      lengths.map((length) => "słów ".repeat(length)),
      null,
      2,
    );
  const UNEVEN = Array.from({ length: 40 }, (_, index) => 3 + ((index * index * 7) % 90));

  /** `shapes` has each source's lengths, or nothing for one that is not open. Gives the test sets, or the problems. */
  async function settle(upload, shapes, prefer) {
    const byName = listOutputs(upload, tracks, { willSettle: true });
    const open = async (slug) => [shapes[slug === "medical" ? 0 : 1]].filter(Boolean).map(sourceOf)[0];
    return settleOutputs(byName, tracks, { sourceOf: open, prefer }).then(
      (outputs) => outputs.map(({ testSet }) => testSet),
      ({ problems }) => problems,
    );
  }
  const alone = (lengths) => file(outputOf(lengths), NAME);
  const zipped = (paths, lengths) => zipOf(paths.map((path) => [path, outputOf(lengths)]));
  const refused = (code, text) => [{ code, message: expect.stringMatching(text) }];

  test.each([
    ["by its count of documents", alone([4, 4]), [[4], [4, 4]], "track1", ["medical-b"]],
    ["by its lengths", alone(UNEVEN), [UNEVEN.toReversed(), UNEVEN], undefined, ["medical-b"]],
    ["by its track's folder", zipped([`medical/track2/${NAME}`], [4]), [[4], [4]], undefined, ["medical-b"]],
    ["by the sender's preference", alone([4]), [[4], [4]], "track2", ["medical-b"]],
    ["as ambiguous", alone([4]), [[4], [4]], undefined, refused("ambiguous_name", "fit medical and medical-b")],
    [
      "as fitting neither",
      alone([4, 4]),
      [[4], [4]],
      undefined,
      refused("fits_no_test_set", "For medical-b: The file has 2"),
    ],
    [
      "without a source that is not open",
      alone([4, 4]),
      [[4], undefined],
      undefined,
      refused("fits_no_test_set", /For medical:(?!.*medical-b)/),
    ],
    [
      "as a repeat of another",
      zipped([NAME, `track1/${NAME}`], [4]),
      [[4], [4, 4]],
      undefined,
      refused("repeated_place", "for medical"),
    ],
  ])("is settled %s", async (_, upload, shapes, prefer, expected) => {
    expect(await settle(upload, shapes, prefer)).toMatchObject(expected);
  });
});

test("a file that comes alone must name its test set, even where there is only one", () => {
  expect(listOutputs(file("Un", "mine.en-fr.txt"), TASKS.single)).toMatchObject([{ system: "mine", testSet: "pumps" }]);
  expect(codes(problemsOf(() => listOutputs(file("Un", "gpt-4.1.txt"), TASKS.single)))).toEqual(["unknown_name"]);
});

test("folders and what archivers add are ignored", () => {
  const clutter = ["out/", "__MACOSX/out/._a.txt", "out/.DS_Store", "out/Thumbs.db", "README.md", ".git/config"];
  expect(list([...clutter, "out/a.txt"]).map(({ path }) => path)).toEqual(["out/a.txt"]);
  expect(codes(problemsOf(() => list(clutter)))).toEqual(["empty_file"]);
});

test.each([
  ["a.txt", "old/A.xml"],
  ["a.2015.jsonl", "a.jsonl"],
  ["a.2015.jsonl", "old/a.2015.jsonl"],
])("%s and %s are refused as two files for one place", (...paths) => {
  expect(problemsOf(() => list(paths, "yearly"))).toMatchObject([{ code: "repeated_place", file: paths[1] }]);
});

test("two WMT26 files for one place are refused with the part that was read as a domain", () => {
  expect(problemsOf(() => list(["nmt.proper.big.eneu.json", "nmt.proper.small.eneu.json"], "wmt26"))).toMatchObject([
    {
      code: "repeated_place",
      message: expect.stringContaining('ends before the condition, so "small" was read as a domain'),
    },
  ]);
});

test("files that differ only in a year are one output where the test set has years", () => {
  const [first, ...rest] = OUTPUTS.wmt25.split(/(?<=\n)/);
  const [joined, ...others] = listOutputs(
    zipOf([
      ["a.2017.enfr.jsonl.gz", gzipSync(rest.join(""))],
      ["a.2015.enfr.jsonl", first],
    ]),
    TASKS.yearly,
  ).map((entry) => entry.unpack());
  expect(others).toEqual([]);
  expect(readOutput(joined, TEST_SET).lines).toEqual(TRANSLATIONS);
});

describe("a hostile or damaged archive", () => {
  const zeros = new Uint8Array(LIMITS.fileBytes + 1);
  const directoryOf = ({ bytes }) => {
    const buffer = Buffer.from(bytes.buffer);
    return buffer.subarray(buffer.lastIndexOf("PK\x01\x02"));
  };

  test("is refused by what it unpacks to, whatever its header claims", () => {
    const zip = zipOf([["a.txt", zeros]]);
    directoryOf(zip).writeUInt32LE(10, 24);
    expect(codes(problemsOf(() => unpackAll(zip)))).toEqual(["file_too_large"]);
  });

  test("is refused before 2 GB have come out of it", () => {
    const bytes = Buffer.concat(Array(200).fill(gzipSync(zeros)));
    expect(codes(problemsOf(() => readOutput({ name: "upload", bytes }, TEST_SET)))).toEqual(["file_too_large"]);
    expect(codes(problemsOf(() => unpackAll(zipOf([["a.gz", bytes]]))))).toEqual(["file_too_large"]);
  });

  test("is refused once its entries together pass the limit, each counted once", () => {
    const zip = zipOf(["a", "b", "c"].map((name) => [name, "x".repeat(400)]));
    const [a, b, c] = listOutputs(zip, TASKS.single, { limits: { ...LIMITS, zipBytes: 1000 } });
    expect([a, a, b, b].map((entry) => entry.unpack().bytes.length)).toEqual([400, 400, 400, 400]);
    expect(codes(problemsOf(c.unpack))).toEqual(["zip_too_large"]);
  });

  test("is refused past 200 files", () => {
    const paths = Array.from({ length: 201 }, (_, index) => `system${index}.txt`);
    expect(list(paths.slice(1))).toHaveLength(200);
    expect(codes(problemsOf(() => list(paths)))).toEqual(["too_many_files"]);
  });

  test("is refused with a password", () => {
    const zip = zipOf([["a.txt"]]);
    directoryOf(zip).writeUInt16LE(1, 8);
    expect(problemsOf(() => unpackAll(zip))[0].message).toContain("no password");
  });

  test("is refused when it is cut off", () => {
    const cut = (bytes) => ({ name: "upload", bytes: bytes.subarray(0, -5) });
    expect(codes(problemsOf(() => unpackAll(cut(zipOf([["a.txt"]]).bytes))))).toEqual(["damaged_archive"]);
    expect(codes(problemsOf(() => readOutput(cut(gzipSync(OUTPUTS.text)), TEST_SET)))).toEqual(["damaged_archive"]);
  });

  test("is not unpacked inside another", () => {
    const [inner] = unpackAll(zipOf([["a.zip", zipOf([["b.txt"]]).bytes]]));
    expect(codes(problemsOf(() => readOutput(inner, TEST_SET)))).toEqual(["misplaced_file"]);
  });
});

test("gzip files that were concatenated are one file", () => {
  expect(
    unpackAll(zipOf([["a.gz", Buffer.concat(["Un\n", "Deux\n"].map((text) => gzipSync(text)))]])).map(textOf),
  ).toEqual(["Un\nDeux\n"]);
});
