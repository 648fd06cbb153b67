import { escapeUTF8 } from "entities/escape";
import { strToU8, zipSync } from "fflate";
import { readTestSet } from "../../../../library/index.ts";
import { file, langs, lines } from "../examples.ts";

export { codes, file, lines, problem, problemsOf } from "../examples.ts";

export const SOURCES = ["Close the valve.", "The pump is noisy.", "Check the valves and the oil seal."];
export const REFERENCES = ["Fermez la vanne.", "La pompe est bruyante.", "Vérifiez les clapets et le joint à lèvre."];

export const ROWS = [
  ["valve", "vanne|clapet"],
  ["pump", "pompe"],
  ["oil seal", "joint à lèvre"],
];

const valve = { source: "valve", targets: ["vanne", "clapet"] };

/** Reading `ROWS` should give these annotations. */
export const ANNOTATIONS = [
  [{ ...valve, sourceSpan: [10, 15] }],
  [{ source: "pump", targets: ["pompe"], sourceSpan: [4, 8] }],
  [
    { ...valve, sourceSpan: [10, 16] },
    { source: "oil seal", targets: ["joint à lèvre"], sourceSpan: [25, 33] },
  ],
];

export const upload = (content) => (typeof content === "string" ? file(content) : { name: "upload", bytes: content });

export const plainFiles = (references = REFERENCES) => ({
  langs,
  source: file(lines(SOURCES), "source"),
  references: [file(lines(references), "reference")],
});

export const withTermsFile = (content, options = {}) =>
  readTestSet({ ...plainFiles(), terms: upload(content) }, options);

export const annotationsOf = (content, options = {}) =>
  withTermsFile(content, options).testSet.segments.map(({ terms }) => terms);

export function table(rows, delimiter = ",") {
  const quoted = (cell) => (/["\n,;\t]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  return lines(rows.map((row) => row.map(quoted).join(delimiter)));
}

export const json = (rows) =>
  `{\n${rows.map(([source, target]) => `${JSON.stringify(source)}: ${JSON.stringify(target.split("|"))}`).join(",\n")}\n}`;

const TBX_NAMES = {
  2: ["martif", "termEntry", "langSet", "tig"],
  3: ["tbx", "conceptEntry", "langSec", "termSec"],
};

/** `notes` gives the markup that follows a term. */
export function tbx(version, rows, notes = {}) {
  const [root, concept, language, section] = TBX_NAMES[version];
  const term = (text) => {
    const note = Object.hasOwn(notes, text) ? notes[text] : "";
    return `<${section}><term>${escapeUTF8(text)}</term>${note}</${section}>`;
  };
  const side = (code, terms) => `<${language} xml:lang="${code}">${terms.split("|").map(term).join("")}</${language}>`;
  return lines([
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<${root}><text><body>`,
    ...rows.map(([en, fr]) => `<${concept}>${side("de", "Ding")}${side("fr", fr)}${side("en", en)}</${concept}>`),
    `</body></text></${root}>`,
  ]);
}

/** A sheet has `rows` of text, which go into the shared strings as Excel's do, or the `xml` of its rows. */
export function workbook(...sheets) {
  const strings = [];
  const cell = (text, column, row) =>
    text && `<c r="${"ABCDEFGH"[column]}${row}" t="s"><v>${strings.push(text) - 1}</v></c>`;
  const rowOf = (cells, index) =>
    `<row r="${index + 1}">${cells.map((text, column) => cell(text, column, index + 1)).join("")}</row>`;
  const tabs = sheets.map(
    ({ state = "visible" }, index) => `<sheet name="Tab ${index + 1}" state="${state}" r:id="r${index}"/>`,
  );
  const links = sheets.map((_, index) => `<Relationship Id="r${index}" Target="/xl/worksheets/${index}.xml"/>`);
  const parts = [
    ...sheets.map(({ rows, xml = rows.map(rowOf).join("") }, index) => [
      `xl/worksheets/${index}.xml`,
      `<worksheet><sheetData>${xml}</sheetData></worksheet>`,
    ]),
    ["xl/workbook.xml", `<workbook><sheets>${tabs.join("")}</sheets></workbook>`],
    [
      "xl/_rels/workbook.xml.rels",
      `<Relationships>${links.join("")}<Relationship Id="s" Type="a/sharedStrings" Target="s.xml"/></Relationships>`,
    ],
    ["xl/s.xml", `<sst>${strings.map((text) => `<si>\n<t>${escapeUTF8(text)}</t>\n</si>`).join("")}</sst>`],
  ];
  return zipSync(Object.fromEntries(parts.map(([path, xml]) => [path, strToU8(xml)])));
}

export const GLOSSARIES = {
  CSV: (rows) => table([["en", "fr"], ...rows]),
  TSV: (rows) => table([["source", "target"], ...rows], "\t"),
  XLSX: (rows) => workbook({ rows: [["en", "fr"], ...rows] }),
  "TBX 2": (rows) => tbx(2, rows),
  "TBX 3": (rows) => tbx(3, rows),
  JSON: json,
};

export const LISTS = {
  WMT23: lines([
    '[{"en": "valve", "fr": "vanne"}]',
    "[]",
    '[{"fr": "soupape", "en": "valves"}, {"en": "oil seal", "fr": "joint"}]',
  ]),
  automotive: lines([
    "Close the <b> valve <t> vanne <\\t> . ",
    "The pump is noisy.",
    "Check the <b> valves <t> soupape <\\t> and the <b> oil seal <t> joint <\\t> . ",
  ]),
};
