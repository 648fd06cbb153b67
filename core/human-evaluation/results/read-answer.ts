import { quote } from "../../formats/wording.ts";
import type { Judgement } from "../campaigns/judgement.ts";
import type { Item } from "../campaigns/sample.ts";
import type { JudgementRow } from "./judgement-rows.ts";
import { ANSWER_COLUMNS } from "./write-judgements.ts";

const COLUMNS_OF: Record<Item["kind"], string[]> = {
  scores: ["overall", "rigid", "flexible"],
  comparison: ["better"],
  terms: ["correct"],
};
const YES = /^(yes|y|true|1)$/;
const NO = /^(no|n|false|0)$/;

/** A spreadsheet may write 4 as 4.0 or 4,00. Three zeros could be a thousand, so they are not taken. */
export function wholeNumber(cell: string): number | undefined {
  if (/^[1-9]\d{0,2}(,\d{3})+$/.test(cell)) return Number(cell.replaceAll(",", ""));
  return /^\d+([.,]00?)?$/.test(cell) ? Number.parseInt(cell, 10) : undefined;
}

function readScores({ cell }: JudgementRow): Judgement | string {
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

/** The judgement that a row holds, or why it holds none. */
export function readAnswer(row: JudgementRow, { id, kind }: Item): Judgement | string {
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
