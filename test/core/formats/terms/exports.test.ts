import { describe, expect, test } from "vitest";
import { LIMITS } from "../../../../core/formats/files/limits.ts";
import { Reading } from "../../../../core/formats/files/reading.ts";
import { collectGlossary } from "../../../../core/formats/terms/glossary-rows.ts";
import { termFormatOf } from "../../../../core/formats/terms/terms.ts";
import { parseLangs } from "../../../../core/language/codes.ts";
import { readTestSet } from "../../../../library/index.ts";
import { codes, lines, plainFiles, table, tbx, upload, workbook } from "./examples.ts";

function read(content, langs = { source: "en", target: "fr" }) {
  const reading = new Reading(upload(content), langs, LIMITS);
  const entries = collectGlossary(reading, termFormatOf(reading));
  const said = Object.fromEntries(reading.warnings.map(({ code, message }) => [code, message]));
  return { entries, said, codes: codes(reading.warnings) };
}

const rowsOf = (...texts) => texts.map((text) => text.split(","));
const valve = { source: "valve", targets: ["vanne"] };
const pump = { source: "pump", targets: ["pompe"] };
const brand = { source: "Brightdesk", targets: ["Brightdesk"], doNotTranslate: true };
const onlyForbids = { source: "valve", targets: [], forbidden: ["robinet"] };

describe("notation", () => {
  const pair = (source, target) =>
    read(
      table([
        ["en", "fr"],
        [source, target],
      ]),
    );

  test.each([
    ["vanne / clapet", ["vanne", "clapet"]],
    ["vanne; clapet", ["vanne", "clapet"]],
    ["vanne (f.) / clapet (eau / gaz)", ["vanne", "clapet"]],
    ["vanne [tech.]", ["vanne"]],
    ["(la) vanne", ["vanne"]],
    ["vanne(s)", ["vanne"]],
    ["vanne.", ["vanne"]],
    ['"vanne"', ["vanne"]],
    ["« vanne ».", ["vanne"]],
    ["阀门（名词）。", ["阀门"]],
    ["vanne de régulation (VR)", ["vanne de régulation", "VR"]],
    ["règlement (UE)", ["règlement"]],
    ["“règlement (UE)”", ["règlement (UE)"]],
  ])("%s is rewritten, with a warning", (cell, targets) => {
    expect(pair("valve", cell)).toMatchObject({ entries: [{ source: "valve", targets }], codes: ["terms_rewritten"] });
  });

  test.each(["I/O", "km/h", "and/or", "poly(vinyl chloride)", "fer (III)", "(S)", "p. ex.", "l'eau", '3/4"', "1,5 m"])(
    "%s stays whole on both sides, with no warning",
    (term) => {
      expect(pair(term, term)).toMatchObject({ entries: [{ source: term, targets: [term] }], codes: [] });
    },
  );

  test.each([
    ["vanne/clapet", ["vanne/clapet"]],
    ["vanne, clapet", ["vanne, clapet"]],
    ["mg / kg", ["mg / kg"]],
    ["directive (UE) 2016", ["directive (UE) 2016"]],
    ["fig.", ["fig.", "fig"]],
  ])("%s is reported as ambiguous", (cell, targets) => {
    const { entries, said } = pair("valve", cell);
    expect(entries).toEqual([{ source: "valve", targets }]);
    expect(said).toEqual({ ambiguous_terms: expect.stringContaining(`"${cell}" on line 2`) });
  });

  test("a source's alternatives are entries, and those of both sides are paired in order", () => {
    expect(pair("valve (noun)|tap / cock", "vanne").entries.map(({ source }) => source)).toEqual([
      "valve",
      "tap",
      "cock",
    ]);
    expect(pair("valve / pump", "vanne / pompe")).toMatchObject({ entries: [valve, pump], codes: ["ambiguous_terms"] });
  });

  test("a note may give a status", () => {
    expect(pair("valve", "vanne / robinet (do not use)").entries).toEqual([{ ...valve, forbidden: ["robinet"] }]);
    expect(pair("Brightdesk", "Do not translate").entries).toEqual([brand]);
  });
});

describe.each([
  ["CSV", (rows) => table(rows)],
  ["XLSX", (rows) => workbook({ rows })],
])("columns in %s", (_, write) => {
  test.each([
    ["a status", ["en,fr,Status", "valve,vanne,Approved", "valve,robinet,NOT_RECOMMENDED"], [valve, onlyForbids]],
    ["a flag", ["en,fr,Forbidden?", "valve,vanne,FAUX", "valve,robinet,x"], [valve, onlyForbids]],
    [
      "forbidden forms",
      ["en,fr,do not use", "valve,vanne,robinet|valve"],
      [{ ...valve, forbidden: ["robinet", "valve"] }],
    ],
    [
      "capitals and names",
      ["source,target,case_sensitive,DNT", "valve,vanne,TRUE,", "Brightdesk,,0,1"],
      [{ ...valve, caseSensitive: true }, brand],
    ],
    [
      "MultiTerm's synonyms",
      [">>L<<English,>>L<<French,>>T<<Status,>>L<<French,>>T<<Status", "valve,robinet,deprecated,vanne,admitted"],
      [{ ...valve, forbidden: ["robinet"] }],
    ],
  ])("%s", (_, rows, entries) => {
    expect(read(write(rowsOf(...rows)))).toEqual({ entries, said: {}, codes: [] });
  });

  test.each([
    ["Crowdin", "Term [en],Status [en],Term [fr],Status [fr],Term [de],Status [de]"],
    ["MultiTerm", "English,Status,French,Status,German,Status"],
    ["a spreadsheet", "English term,en_status,French term,Target status,German term,de_status"],
  ])("in %s, only the target's status forbids", (_, header) => {
    const rows = rowsOf(header, "valve,obsolete,vanne,,Hahn,obsolete", "valve,preferred,robinet,obsolete,Ventil,");
    expect(read(write(rows))).toMatchObject({ entries: [valve, onlyForbids], codes: ["columns_ignored"] });
  });

  test("the ignored columns that have text are named, and so is a status that is not understood", () => {
    const { entries, said } = read(write(rowsOf("id,en,fr,status,empty,Usage", "1,valve,vanne,B2,,never")));
    expect(entries).toEqual([valve]);
    expect(said).toEqual({
      columns_ignored: expect.stringMatching(/: "id"; "Usage"\.$/),
      unknown_status: expect.stringContaining('"B2" in "status" on line 2'),
    });
  });

  test("DeepL's rows have no header, and the first may be for any pair", () => {
    const rows = rowsOf("valve,vanne,EN,FR", "pompe,pump,FR,EN", "pump,pompe,EN,FR");
    expect(read(write(rows))).toMatchObject({ entries: [valve, pump], codes: ["rows_skipped"] });
    expect(read(write(rows.slice(1))).entries).toEqual([pump]);
    expect(read(write([["Pumps"], ...rows.map((row) => [...row, "new"])])).entries).toEqual([valve, pump]);
    expect(() => read(write(rows.map((row) => ["1", ...row])))).toThrow("above the two columns");
  });

  test.each([0, 1, 2, 3])("DeepL's rows without column %i are refused with that cause", (column) => {
    const rows = rowsOf("valve,vanne,EN,FR", "pompe,pump,FR,EN", "pump,pompe,EN,FR");
    expect(() => read(write(rows.map((row) => row.toSpliced(column, 1))))).toThrow("A DeepL glossary has four columns");
  });

  test.each([
    ["1,English,valve,French,vanne", "2,English,pump,French,pompe"],
    ["1,English,valve,French,vanne", "2,Water,English,pump,French,pompe", "3,Oil,English,seal,French,joint"],
    ["1,valve,vanne", "2,pump,pompe"],
  ])("MultiTerm's rows with no header, such as %s, are refused with that cause", (...rows) => {
    expect(() => read(write(rowsOf(...rows)))).toThrow("MultiTerm's tab-delimited export");
  });

  test("a wide header with no rows is an empty glossary", () => {
    expect(() => read(write(rowsOf("en,fr,status,note")))).toThrow("has no entry");
  });

  test("a glossary of the names of languages keeps its header", () => {
    const { entries } = read(write(rowsOf("en,fr,note", "English,anglais,a", "French,français,b")));
    expect(entries.map(({ targets }) => targets)).toEqual([["anglais"], ["français"]]);
  });
});

test("a region's status goes with that region's term", () => {
  const text = "Term [en],Term [fr-FR],Status [fr-FR],Term [fr-CA],Status [fr-CA]\nvalve,robinet,obsolete,vanne,\n";
  expect(read(text, parseLangs("en-fr-CA")).entries).toEqual([valve]);
  expect(read(text, parseLangs("en-fr-FR")).entries).toEqual([onlyForbids]);
});

test("Lokalise's term stands for its base language, in either direction", () => {
  const text = lines([
    "term;description;casesensitive;translatable;forbidden;tags;en;en_description;fr;fr_description",
    "valve;A part;no;yes;no;;;;vanne;",
    "valve;;no;yes;yes;;valve;;robinet;",
    "Brightdesk;;yes;no;no;;;;;",
  ]);
  expect(read(text).entries).toEqual([valve, onlyForbids, { ...brand, caseSensitive: true }]);
  const { entries } = read(text, { source: "fr", target: "en" });
  expect(entries[0]).toEqual({ source: "vanne", targets: ["valve"] });
  expect(entries[2]).toEqual({ ...brand, caseSensitive: true });
});

test.each(["# Glossary in tab-separated format -*- coding: utf-8 -*-\n", ""])("OmegaT's notes follow %j", (comment) => {
  const text = `${comment}valve\tvanne\tof pipes, not taps\npump\tpompe\nvalve\trobinet\tforbidden\n`;
  expect(read(text)).toMatchObject({ entries: [valve, pump, onlyForbids], codes: ["columns_ignored"] });
});

describe("termbases", () => {
  test.each([
    '<termNote type="administrativeStatus">supersededTerm-admn-sts</termNote>',
    '<termNote type="normativeAuthorization">deprecatedTerm</termNote>',
    "<min:usageStatus>notRecommended</min:usageStatus>",
    '<descripGrp><descrip type="Status">Forbidden</descrip></descripGrp>',
    '<termNote type="forbidden">true</termNote>',
  ])("%s forbids a target, and no source", (note) => {
    const { entries, codes } = read(tbx(2, [["valve", "vanne|robinet"]], { robinet: note, valve: note }));
    expect({ entries, codes }).toEqual({ entries: [{ ...valve, forbidden: ["robinet"] }], codes: [] });
  });

  test.each(['<descrip type="translatable">no</descrip>', '<descrip type="Translation needed">No</descrip>'])(
    "a concept with %s is not translated",
    (field) => {
      const text = tbx(3, [["Brightdesk", ""]]).replace("<conceptEntry>", `<conceptEntry>${field}`);
      expect(read(text)).toMatchObject({ entries: [brand], codes: [] });
    },
  );

  test("an unknown status and a field that may matter are named", () => {
    const vanne = ["status", "usageNote", "partOfSpeech"].map((type) => `<termNote type="${type}">B2</termNote>`);
    expect(read(tbx(2, [["valve", "vanne"]], { vanne: vanne.join("") })).said).toEqual({
      unknown_status: expect.stringContaining('"B2"'),
      fields_ignored: expect.stringMatching(/: "usageNote"\.$/),
    });
  });

  test("MultiTerm's XML is read", () => {
    const term = (text, status) =>
      `<termGrp><term>${text}</term><descripGrp><descrip type="Status">${status}</descrip></descripGrp></termGrp>`;
    const text = `<?xml version="1.0" encoding="UTF-16"?><mtf><conceptGrp><concept>1</concept>
      <transacGrp><transac type="origination">ann</transac><date>2024-01-01T10:00:00</date></transacGrp>
      <languageGrp><language type="English" lang="EN"/>${term("valve", "")}</languageGrp>
      <languageGrp><language type="German" lang="DE"/>${term("Hahn", "B2")}</languageGrp>
      <languageGrp><language type="French" lang="FR-FR"/>${term("vanne", "preferred")}${term("robinet", "deprecated")}</languageGrp>
      </conceptGrp></mtf>`;
    expect(read(text)).toMatchObject({
      entries: [{ ...valve, preferred: "vanne", forbidden: ["robinet"] }],
      codes: [],
    });
  });
});

test("WMT26's terms file annotates with its proper terms, and hands each condition its own", () => {
  const terms = upload(JSON.stringify({ proper: { valve: ["vanne"] }, random: { pump: ["pompe"] } }, null, 2));
  const conditions = ["proper", "random"].map((name) => ({ name, terms }));
  const { testSet, warnings } = readTestSet({ ...plainFiles(), terms, conditions });
  expect(testSet.segments.map(({ terms }) => terms.length)).toEqual([1, 0, 0]);
  expect(testSet.conditions.map(({ handout }) => handout)).toEqual([
    [[valve], [], [valve]],
    [[], [pump], []],
  ]);
  expect(warnings[0]).toEqual({ code: "fields_ignored", message: expect.stringContaining('"random"') });
});
