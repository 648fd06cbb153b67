/** Exports a campaign's judgements as CSV, and reads such a file back after it has been through a spreadsheet. */
import { count, listSome, quote } from "../base/wording.ts";
import { linesOf } from "../formats/files/lines.ts";
import type { Reading } from "../formats/files/reading.ts";
import { readTable, writeCsv } from "../formats/files/table.ts";
import type { JudgedCampaign, RaterJudgement } from "./answers.ts";
import { authorsOf, type Item, type Judgement, type Sample, whyInvalid } from "./sample.ts";

const ANSWER_COLUMNS = ["overall", "rigid", "flexible", "better", "correct"] as const;
const ITEM_COLUMNS = ["rater", "item", "kind", "segment", "systems_a", "systems_b"] as const;
const TEXT_COLUMNS = ["source", "output_a", "output_b", "terms"];

/** An apostrophe keeps a spreadsheet from running a formula, or reading "007" or "3-4" as a number or a date. */
const asText = (name: string): string => (/^['=+\-@.\d]|^(true|false)$/i.test(name) ? `'${name}` : name);

/** Names the systems that wrote one of an item's outputs. It gives "" if the item has no such output. */
function nameAuthors(sample: Sample, item: Item, side: number): string {
  const authors = item.outputs[side] ? authorsOf(sample, item, side).map((system) => sample.systems[system]) : [];
  return authors.map(({ system, team }) => `${system} (${team})`).join(" + ");
}

function answerCells(value?: Judgement): (string | number | null)[] {
  return [
    ...(value?.kind === "scores" ? [value.overall, value.rigid, value.flexible] : [null, null, null]),
    value?.kind === "comparison" ? value.better : null,
    value?.kind === "terms" ? value.correct.map((correct) => (correct ? "yes" : "no")).join(" ") : null,
  ];
}

function textCells(sample: Sample, item: Item): string[] {
  const { source, outputs, concealed, occurrences } = sample.segments[item.segment];
  const texts = [0, 1].map((side) => {
    if (!item.outputs[side]) return "";
    const [author] = authorsOf(sample, item, side);
    return item.kind === "comparison" && concealed ? concealed[author].join("[…]") : outputs[author].text;
  });
  return [source.text, ...texts, occurrences.map((occurrence) => occurrence.source).join(" | ")];
}

/** Writes a row for each judgement. `full` adds the texts, and a row for each judgement that is still due. */
export function writeJudgements(campaign: JudgedCampaign, full: boolean): string {
  const given = new Map(campaign.judgements.map(({ rater, item, value }) => [`${rater} ${item}`, value]));
  const rows = campaign.items.flatMap((item) =>
    item.raters
      .filter((rater) => full || given.has(`${rater} ${item.id}`))
      .map((rater) => [
        ...[asText(campaign.raters[rater]), item.id, item.kind, campaign.segments[item.segment].number],
        ...[0, 1].map((side) => nameAuthors(campaign, item, side)),
        ...answerCells(given.get(`${rater} ${item.id}`)),
        ...(full ? textCells(campaign, item) : []),
      ]),
  );
  // Without the byte order mark, Excel garbles every name that is not ASCII.
  return `\uFEFF${writeCsv([[...ITEM_COLUMNS, ...ANSWER_COLUMNS, ...(full ? TEXT_COLUMNS : [])], ...rows])}`;
}

const MOST_ROWS = 100_000;
const COLUMNS = [...ITEM_COLUMNS, ...ANSWER_COLUMNS];

interface CsvRow {
  line: number;
  /** Gives the trimmed cell, or undefined if the file has no such column. */
  cell(column: (typeof COLUMNS)[number]): string | undefined;
}

const columnName = (cell: string): string => cell.trim().toLowerCase().replace(/[ -]/g, "_");

/** Takes the delimiter from the header, since the texts below it may hold tabs, commas and semicolons alike. */
function delimiterOf(text: string): string | undefined {
  const header = linesOf(text).find((line) => /\brater\b/i.test(line.text) && /\bitem\b/i.test(line.text));
  return header?.text.match(/[\t;,]/)?.[0];
}

/** The rows below the header, which may have a title above it. */
export function readRows(reading: Reading): CsvRow[] {
  const rows = readTable(reading, { delimiter: delimiterOf(reading.text), mostRows: MOST_ROWS });
  if (rows.length > MOST_ROWS) {
    reading.refuse("too_many_rows", `The file passes the limit of ${count(MOST_ROWS, "row")}. Import it in parts.`);
  }
  const isHeader = (names: string[]): boolean =>
    names.includes("rater") && names.includes("item") && ANSWER_COLUMNS.some((column) => names.includes(column));
  const header = rows.find(({ cells }) => isHeader(cells.map(columnName)));
  if (!header) {
    const message = `No row names the columns rater, item and one of ${ANSWER_COLUMNS.join(", ")}. Start from an export of this campaign.`;
    return reading.refuse("missing_column", message, rows.at(0)?.line);
  }
  const names = header.cells.map(columnName);
  const twice = COLUMNS.find((column) => names.indexOf(column) !== names.lastIndexOf(column));
  if (twice) reading.refuse("invalid_table", `Two columns are named ${twice}. Keep one.`, header.line);

  // Exports that were joined end to end repeat the header.
  const isBody = ({ cells, line }: typeof header): boolean =>
    line > header.line && cells.map(columnName).join() !== names.join();
  return rows.filter(isBody).flatMap(({ cells, line }): CsvRow | [] => {
    if (cells.findLastIndex((cell) => cell.trim()) < names.length) {
      return {
        line,
        cell: (column) => (names.includes(column) ? (cells[names.indexOf(column)] ?? "").trim() : undefined),
      };
    }
    const message = `The row has ${count(cells.length, "cell")}, but the header has ${names.length}. Put a cell with a comma or a semicolon in quotes.`;
    reading.report("invalid_table", message, line);
    return [];
  });
}

const COLUMNS_OF: Record<Item["kind"], string[]> = {
  scores: ["overall", "rigid", "flexible"],
  comparison: ["better"],
  terms: ["correct"],
};
const YES = /^(yes|y|true|1)$/;
const NO = /^(no|n|false|0)$/;

/** A spreadsheet may write 4 as 4.0 or 4,00. A comma before three digits separates thousands, as in 1,200. */
function wholeNumber(cell: string): number | undefined {
  if (/^[1-9]\d{0,2}(,\d{3})+$/.test(cell)) return Number(cell.replaceAll(",", ""));
  return /^\d+([.,]00?)?$/.test(cell) ? Number.parseInt(cell, 10) : undefined;
}

function readScores({ cell }: CsvRow): Judgement | string {
  const scores: (number | null)[] = [];
  for (const column of ["overall", "rigid", "flexible"] as const) {
    const text = cell(column) ?? "";
    const score = text ? (wholeNumber(text) ?? 0) : null;
    if (score !== null && (score < 1 || score > 5)) {
      return `The ${column} score is ${quote(text)}. Give a whole number from 1 to 5.`;
    }
    scores.push(score);
  }
  const [overall, rigid, flexible] = scores;
  return overall === null ? "The overall score is missing." : { kind: "scores", overall, rigid, flexible };
}

/** Gives the judgement that a row holds, or a message that says why it holds none. */
function readAnswer(row: CsvRow, { id, kind }: Item): Judgement | string {
  const stray = ANSWER_COLUMNS.find((column) => row.cell(column) && !COLUMNS_OF[kind].includes(column));
  if (stray) return `Item ${id} is answered under ${COLUMNS_OF[kind].join(", ")}. Leave ${stray} empty.`;
  if (kind === "scores") return readScores(row);
  const text = row.cell(kind === "terms" ? "correct" : "better") ?? "";
  if (kind === "comparison") {
    const better = (["a", "b", "equal"] as const).find((choice) => choice === text.toLowerCase());
    return better ? { kind, better } : `Under better stands ${quote(text)}. Write a, b or equal.`;
  }
  const words = text.toLowerCase().split(/[\s,;|]+/);
  if (words.every((word) => YES.test(word) || NO.test(word)))
    return { kind, correct: words.map((word) => YES.test(word)) };
  return `Under correct stands ${quote(text)}. Write yes or no for each term, with spaces between.`;
}

interface ImportedJudgements {
  added: RaterJudgement[];
  replaced: RaterJudgement[];
  /** How many rows repeat a judgement that is stored already. */
  unchanged: number;
  /** How many rows have no answer. */
  blank: number;
}

const plain = (text: string): string => text.normalize().replace(/\s+/g, " ").trim();
const written = (value: Judgement): string => answerCells(value).filter(Boolean).join(" ");

/** A spreadsheet may keep the apostrophe that made a cell text, or drop it. */
function findText(cell: string, texts: readonly string[]): number {
  const known = texts.map(plain);
  const unmarked = known.indexOf(plain(cell.replace(/^'/, "")));
  return unmarked === -1 ? known.indexOf(plain(cell)) : unmarked;
}

/** Every campaign numbers its items from 0, so only the segment and systems can show that a row is from another. */
function mismatchOf({ cell }: CsvRow, campaign: JudgedCampaign, item: Item): string | undefined {
  const { number } = campaign.segments[item.segment];
  const segment = cell("segment");
  if (segment && wholeNumber(segment) !== number) return `is of segment ${number}, not ${quote(segment)}`;
  for (const [side, column] of (["systems_a", "systems_b"] as const).entries()) {
    const [named, authors] = [cell(column), nameAuthors(campaign, item, side)];
    if (named && findText(named, [authors]) === -1) return `has ${quote(authors)} as ${column}, not ${quote(named)}`;
  }
  return undefined;
}

function readRow(row: CsvRow, campaign: JudgedCampaign): RaterJudgement | string {
  const [name = "", id = ""] = [row.cell("rater"), row.cell("item")];
  const rater = findText(name, campaign.raters);
  if (rater === -1) return `The campaign has no rater ${quote(name)}. It has ${listSome(campaign.raters.map(quote))}.`;
  const item: Item | undefined = campaign.items[wholeNumber(id) ?? -1];
  if (!item) return `The campaign has no item ${quote(id)}. They run from 0 to ${campaign.items.length - 1}.`;
  const mismatch = mismatchOf(row, campaign, item);
  if (mismatch) return `Item ${item.id} ${mismatch}. Check that the file is of this campaign.`;
  if (!item.raters.includes(rater)) return `Item ${item.id} was not given to ${quote(name)}.`;
  const value = readAnswer(row, item);
  return typeof value === "string" ? value : (whyInvalid(campaign, item, value) ?? { rater, item: item.id, value });
}

/**
 * Refuses the whole file for any bad row. A row that differs from a stored judgement is bad, unless `replace` is on.
 */
export function readJudgements(reading: Reading, campaign: JudgedCampaign, replace: boolean): ImportedJudgements {
  const stored = new Map(campaign.judgements.map(({ rater, item, value }) => [`${rater} ${item}`, written(value)]));
  const seen = new Map<string, { line: number; answer: string }>();
  const rows = readRows(reading);
  const answered = rows.filter(({ cell }) => ANSWER_COLUMNS.some(cell));
  const imported: ImportedJudgements = { added: [], replaced: [], unchanged: 0, blank: rows.length - answered.length };
  for (const row of answered) {
    const given = readRow(row, campaign);
    if (typeof given === "string") {
      reading.report("invalid_judgement", given, row.line);
      continue;
    }
    const [key, answer] = [`${given.rater} ${given.item}`, written(given.value)];
    const [earlier, before] = [seen.get(key), stored.get(key)];
    const whose = `${quote(campaign.raters[given.rater])} judged item ${given.item}`;
    if (earlier) {
      const message = `${whose} differently on line ${earlier.line}. Keep one of the two rows.`;
      if (earlier.answer !== answer) reading.report("conflicting_judgement", message, row.line);
      continue;
    }
    seen.set(key, { line: row.line, answer });
    if (before === undefined) imported.added.push(given);
    else if (before === answer) imported.unchanged++;
    else if (replace) imported.replaced.push(given);
    else {
      const message = `${whose} as ${quote(before)}, and this row says ${quote(answer)}. Remove the row, or choose to replace stored judgements.`;
      reading.report("conflicting_judgement", message, row.line);
    }
  }
  reading.refuseIfReported();
  return imported;
}
