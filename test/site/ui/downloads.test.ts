import Papa from "papaparse";
import { expect, test } from "vitest";
import { fields } from "../../../core/reports/table.ts";
import { segmentsTable } from "../../../site/src/features/analysis/tables.ts";
import { askedDownload, downloadLink, tableDownloads } from "../../../site/src/ui/downloads/download.ts";

const NAMES = ["=SUM(A1)", "+1\nmore", '\\input{x} & 50% "off"', "[a]_b", "Cohere CAT+"];
const table = {
  id: "board",
  forPaper: true,
  caption: "CoTERM⁺ & τ",
  columns: [
    ...fields({ submission: undefined, system: "System" }),
    { id: "gain", title: "Gain", decimals: 2, cell: ({ gain }) => gain },
  ],
  rows: NAMES.map((system, index) => ({ submission: `s${index}`, system, gain: index ? -1.2345 : null })),
  signatures: { bleu: "nrefs:1|tok:13a" },
};
const page = new URL("http://127.0.0.1/tasks/t/en-de?condition=proper");
const download = (name) => askedDownload(new URL(downloadLink(page, name), page), tableDownloads(table));

test("CSV keeps numbers whole, carries the signatures, and lets no name run as a formula", async () => {
  const response = await download("board.csv");
  const { data } = Papa.parse(await response.text(), { header: true, skipEmptyLines: true });
  expect(data.map(({ system }) => system)).toEqual(["'=SUM(A1)", "'+1\nmore", ...NAMES.slice(2)]);
  expect(data[1]).toMatchObject({ gain: "-1.2345", bleu_signature: "nrefs:1|tok:13a" });
  expect(response.headers.get("Content-Disposition")).toContain("t-en-de-proper-board.csv");
});

test("JSON has the rows as they are", async () => {
  const { caption, signatures, rows } = table;
  expect(await (await download("board.json")).json()).toEqual({ caption, signatures, rows });
});

test("LaTeX prints a name and never runs it", async () => {
  const lines = (await (await download("board.tex")).text()).split("\n");
  expect(lines).toEqual(
    expect.arrayContaining([
      "% bleu: nrefs:1|tok:13a",
      "\\begin{tabular}{lr}",
      "=SUM(A1) & -- \\\\",
      "+1 more & $-$1.23 \\\\",
      '\\textbackslash{}input\\{x\\} \\& 50\\% "off" & $-$1.23 \\\\',
      "{[}a]\\_b & $-$1.23 \\\\",
      "\\caption{CoTERM$^+$ \\& $\\tau$}",
    ]),
  );
});

test("a table that is not for a paper has no LaTeX, and the refusal says what there is", async () => {
  const address = new URL(downloadLink(page, "board.tex"), page);
  await expect(askedDownload(address, tableDownloads({ ...table, forPaper: false }))).rejects.toMatchObject({
    problem: { status: 404, detail: "This page has no such download. It has board.csv, board.json." },
  });
});

test("a page is shown unless a download is asked for, and an unknown one is refused", async () => {
  expect(await askedDownload(page, tableDownloads(table))).toBeUndefined();
  await expect(download("board.exe")).rejects.toMatchObject({ problem: { status: 404 } });
});

test("the download of segments has those of every page", async () => {
  const text = { text: "a", marks: [] };
  const pageOf = (number) => ({
    ...{ version: 1, total: 3, signatures: {}, externalMetrics: [] },
    segments: [{ number, id: "", doc: "", occurrences: [], source: text, references: [text], outputs: [text] }],
  });
  const { rows } = await segmentsTable(pageOf(2), "tern", async ({ page }) => pageOf(Number(page)));
  expect(rows.map(({ texts }) => texts.number)).toEqual([1, 2, 3]);
});
