import type { Warning } from "../../../../core/refusal.ts";
import type { Receipt } from "../../../../worker/api-types.ts";
import { count } from "../../wording/numbers.ts";

/** The warnings that only a receipt has. The others stay on the submission's page. */
const PASSING = ["frozen", "team_created"];

export function passingWarnings(warnings: Warning[]): string[] {
  return [...new Set(warnings.filter(({ code }) => PASSING.includes(code)).map(({ message }) => message))];
}

export function receiptNews({ repeat, warnings }: Receipt): string {
  const news = repeat ? "This file was already stored, so it used no more quota." : "Your file is stored.";
  return [news, ...passingWarnings(warnings)].join(" ");
}

export function zipNews(receipts: Receipt[], warnings: Warning[]): string {
  const repeats = receipts.filter(({ repeat }) => repeat).length;
  const warned = receipts.filter((receipt) => receipt.warnings.length > 0).length;
  return [
    `The zip is stored: ${count(receipts.length, "output")}.`,
    repeats ? `${repeats} had been sent before, and used no more quota.` : [],
    warned ? `There are warnings about ${warned}.` : [],
    passingWarnings([...warnings, ...receipts.flatMap((receipt) => receipt.warnings)]),
  ]
    .flat()
    .join(" ");
}
