// Invented segments in each format, as large as a server takes them.
import { gzipSync, strToU8, zipSync } from "fflate";
import { LIMITS } from "../../core/formats/files/limits.ts";
import { joinLines } from "../../core/formats/files/lines.ts";
import { lengthOf, MOST_TIMES } from "../../core/formats/segments/length.ts";
import { type InventedSegment, type Language, wordOf } from "./invented-text.ts";

export type Writer = (segments: InventedSegment[], target: Language) => string | Uint8Array;
type Text = "source" | "reference" | "output";

const SEGMENTS_PER_DOCUMENT = 30;

const docOf = (index: number): string => `doc${Math.floor(index / SEGMENTS_PER_DOCUMENT)}`;
const documentsOf = <Item>(items: Item[]): [string, Item[]][] => [...Map.groupBy(items, (_, index) => docOf(index))];
const jsonLines = (objects: object[]): string => joinLines(objects.map((object) => JSON.stringify(object)));

export const plainText =
  (text: Text): Writer =>
  (segments) =>
    joinLines(segments.map((segment) => segment[text]));

export const jsonl: Writer = (segments) =>
  jsonLines(
    segments.map(({ source, reference, terms }, index) => ({
      doc: docOf(index),
      source: source.slice(0, LIMITS.segmentCharacters),
      references: [reference],
      terms,
    })),
  );

/** In the reference, each term stands in a tag before the text. */
export const sgml =
  (text: Text): Writer =>
  (segments) => {
    const set = { source: "srcset", reference: "refset", output: "tstset" }[text];
    const lines = segments.map((segment, index) => {
      const terms = text === "reference" ? segment.terms : [];
      const tags = terms.map(({ source, targets: [form] }) => `<term src="${source}" tgt="${form}">${form}</term> `);
      return `<seg id="${index + 1}">${tags.join("")}${segment[text]}</seg>`;
    });
    return joinLines([`<${set}>`, '<doc docid="all">', ...lines, "</doc>", `</${set}>`]);
  };

export const wmtXml =
  (...texts: Text[]): Writer =>
  (segments, target) => {
    const part = (text: Text, own: InventedSegment[]): string[] => {
      const tag = { source: "src", reference: "ref", output: "hyp" }[text];
      const lines = own.map((segment, index) => `<seg id="${index + 1}">${segment[text]}</seg>`);
      return [`<${tag} lang="${text === "source" ? "en" : target}"><p>`, ...lines, `</p></${tag}>`];
    };
    const documents = documentsOf(segments).flatMap(([doc, own]) => [
      `<doc id="${doc}">`,
      ...texts.flatMap((text) => part(text, own)),
      "</doc>",
    ]);
    return joinLines(["<dataset>", ...documents, "</dataset>"]);
  };

export const tmx: Writer = (segments, target) => {
  const variant = (language: string, text: string): string => `<tuv xml:lang="${language}"><seg>${text}</seg></tuv>`;
  const units = segments.map(
    ({ source, reference }) => `<tu>${variant("en", source)}${variant(target, reference)}</tu>`,
  );
  return joinLines(['<tmx version="1.4"><body>', ...units, "</body></tmx>"]);
};

export const tsv: Writer = (segments, target) =>
  joinLines([`en\t${target}`, ...segments.map(({ source, reference }) => `${source}\t${reference}`)]);

export const wmt25: Writer = (segments, target) =>
  jsonLines(
    segments.map(({ source, reference, terms }) => {
      const proper = Object.fromEntries(terms.map((term) => [term.source, term.targets[0]]));
      return { en: source, [target]: reference, proper, random: proper, noterm: {} };
    }),
  );

/** As in track 2: each segment is a document of many paragraphs, and the whole glossary stands on every line. */
export const wmt25Documents: Writer = (segments, target) => {
  const words = Array.from({ length: 1500 }, (_, index) => [wordOf(400 + index, "en"), [wordOf(400 + index, target)]]);
  const proper = Object.fromEntries(words);
  const inParagraphs = (text: string): string => text.replace(/.{400}\S* /g, "$&\n\n");
  return jsonLines(
    segments.map(({ source, reference }) => ({
      en: inParagraphs(source),
      [target]: inParagraphs(reference),
      proper,
      random: proper,
      noterm: {},
    })),
  );
};

export const wmt25Output: Writer = (segments, target) =>
  jsonLines(segments.map(({ output }) => ({ [target]: output })));

export const wmt26: Writer = (segments, target) =>
  JSON.stringify({
    source_lang: "en",
    target_lang: target,
    paragraph_delimiter: "\n",
    documents: documentsOf(segments).map(([document_id, own]) => ({
      document_id,
      paragraphs: own.map(({ source, reference, terms }) => ({
        source,
        reference,
        segments: [{ terms: terms.map((term) => ({ source: term.source, target: term.targets[0] })) }],
      })),
    })),
  });

export const wmt26Output: Writer = (segments) =>
  JSON.stringify(documentsOf(segments).map(([, own]) => own.map(({ output }) => output).join("\n")));

/** Each translation is repeated until the file, the segment or the output is as long as it may be. */
export const padded =
  (write: Writer): Writer =>
  (segments, target) => {
    const markup = Buffer.byteLength(
      write(
        segments.map((each) => ({ ...each, output: "" })),
        target,
      ),
    );
    const room = Math.floor((LIMITS.fileBytes - markup) / segments.length);
    const longer = segments.map(({ output, ...rest }) => {
      const allowed = (MOST_TIMES * lengthOf(rest.source) * output.length) / lengthOf(output);
      const characters =
        Math.min((room * output.length) / Buffer.byteLength(output), allowed, LIMITS.translationCharacters) - 6;
      return { ...rest, output: output.padEnd(characters, ` ${output.slice(0, -1)}`).slice(0, characters) };
    });
    return write(longer, target);
  };

export const gzipped =
  (write: Writer): Writer =>
  (segments, target) =>
    gzipSync(Buffer.from(write(segments, target)));

/** Zips as many of the longest outputs as fit. At level 0 they are stored as they are. */
export const zipped =
  (level: 0 | 6): Writer =>
  (segments, target) => {
    const bytes = Buffer.from(padded(plainText("output"))(segments, target));
    const names = Array.from({ length: Math.floor(LIMITS.zipBytes / bytes.length) }, (_, n) => `s${n}.en${target}.txt`);
    return zipSync(Object.fromEntries(names.map((name) => [name, bytes])), { level });
  };

/** Its terms are the rarer words, so that the occurrences stay within their limit. A quarter are single words. */
function glossaryRows(target: Language, length: number, words: number): string[][] {
  return Array.from({ length }, (_, index) => {
    const numbers = Array.from({ length: index % 4 === 0 ? 1 : words }, (_, word) => 40_000 + index + word);
    const terms = (["en", target] as const).map((language) => numbers.map((each) => wordOf(each, language)).join(" "));
    return index === 1 ? terms.map((term) => `${term}”`) : terms;
  });
}

/** Lines end in CRLF, as Excel saves them. */
export const csvGlossary: Writer = (_, target) =>
  [["en", target], ...glossaryRows(target, LIMITS.glossaryEntries, 5)].map((row) => `${row.join(",")}\r\n`).join("");

/** Lists single words, from that rank of frequency on. */
export const wordList =
  (rank: number, length: number): Writer =>
  (_, target) =>
    joinLines(Array.from({ length }, (_, index) => `${wordOf(rank + index, "en")},${wordOf(rank + index, target)}`));

export const jsonGlossary: Writer = (_, target) =>
  JSON.stringify(Object.fromEntries(glossaryRows(target, LIMITS.glossaryEntries, 5)));

/** Markup fills the file before the limit on entries is reached. */
export const tbxGlossary: Writer = (_, target) => {
  const side = (language: string, term: string): string =>
    `<langSet xml:lang="${language}"><tig><term>${term}</term></tig></langSet>`;
  const entries = glossaryRows(target, 50_000, 3).map(
    ([source, form]) => `<termEntry>${side("en", source)}${side(target, form)}</termEntry>`,
  );
  return joinLines(["<martif><text><body>", ...entries, "</body></text></martif>"]);
};

export const xlsxGlossary: Writer = (_, target) => {
  const rows = [["en", target], ...glossaryRows(target, 56_000, 3)];
  const cell = (row: number, column: number): string =>
    `<c r="${"AB"[column]}${row + 1}" t="s"><v>${2 * row + column}</v></c>`;
  const sheet = rows.map((_, row) => `<row r="${row + 1}">${cell(row, 0)}${cell(row, 1)}</row>`);
  const links = '<Relationship Id="r" Target="sheet.xml"/><Relationship Id="s" Type="/sharedStrings" Target="s.xml"/>';
  return zipSync({
    "xl/workbook.xml": strToU8('<workbook><sheets><sheet name="Terms" r:id="r"/></sheets></workbook>'),
    "xl/_rels/workbook.xml.rels": strToU8(`<Relationships>${links}</Relationships>`),
    "xl/sheet.xml": strToU8(`<worksheet><sheetData>${sheet.join("")}</sheetData></worksheet>`),
    "xl/s.xml": strToU8(`<sst>${rows.flatMap((row) => row.map((text) => `<si><t>${text}</t></si>`)).join("")}</sst>`),
  });
};
