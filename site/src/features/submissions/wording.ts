/** The sentences in which pages describe a submission's status, and what became of an upload. */
import type { Warning } from "../../../../core/base/refusal.ts";
import type { Receipt, SubmissionView } from "../../../../worker/api-types.ts";
import { count } from "../../ui/wording/format.ts";

export const STATUSES: Record<SubmissionView["status"], string> = {
  queued: "Queued",
  scoring: "Being scored",
  scored: "Scored",
  failed: "Failed",
};

export function isWaiting({ status }: Pick<SubmissionView, "status">): boolean {
  return status === "queued" || status === "scoring";
}

/** Says what withdrawing does, for the step that asks first. */
export function describeWithdrawal({ frozen }: SubmissionView): string {
  return [
    "It leaves the board, and the system’s previous file, if there is one, takes its place.",
    "Its quota is not given back.",
    frozen
      ? "Since the close, nobody can reinstate it, not even by sending the file again."
      : "It can be reinstated until entries freeze at the close.",
  ].join(" ");
}

/** These warnings are only on the receipt, so its note must give them. The others stay on the submission's page. */
const RECEIPT_ONLY = ["frozen", "hidden", "team_created"];

const SUBMITTED: Record<Receipt["outcome"], string> = {
  new: "Your file is stored.",
  repeat: "This file was already stored, so it used no more quota.",
  reinstated: "It is reinstated, for free.",
  retried: "It is queued for scoring again.",
};

/** What a check says of one file. */
export const CHECKED: Record<Receipt["outcome"], string> = {
  new: "It would be a new submission.",
  repeat: "This system sent it before, so submitting it would change nothing.",
  reinstated: "This system sent it before, so it would be reinstated for free.",
  retried: "Its scoring failed before, and would be tried again.",
};

function receiptWarnings(warnings: Warning[]): string[] {
  return [...new Set(warnings.filter(({ code }) => RECEIPT_ONLY.includes(code)).map(({ message }) => message))];
}

export function receiptNews({ outcome, warnings }: Receipt): string {
  const staysHidden = outcome === "reinstated" && warnings.some(({ code }) => code === "hidden");
  const news = staysHidden ? "It is its system’s last file again, but it stays hidden." : SUBMITTED[outcome];
  return [news, ...receiptWarnings(warnings)].join(" ");
}

/** `subject` is "The file", or whatever else was checked. */
export function checkNews(subject: string, files: Pick<Receipt, "late">[], warnings: Warning[] = []): string {
  const late = files.filter((file) => file.late).length;
  const verdict =
    late === 0
      ? `${subject} would be accepted.`
      : late === files.length
        ? `${subject} would be late: scored, but never ranked.`
        : `${late} of the ${files.length} files would be late: scored, but never ranked.`;
  return [verdict, "Nothing was stored, and no quota was used.", ...receiptWarnings(warnings)].join(" ");
}

export function zipNews(receipts: Receipt[], warnings: Warning[]): string {
  const repeats = receipts.filter(({ outcome }) => outcome === "repeat" || outcome === "reinstated").length;
  const late = receipts.filter((receipt) => receipt.late).length;
  const warned = receipts.filter((receipt) => receipt.warnings.length > 0).length;
  return [
    `The zip is stored: ${count(receipts.length, "output")}.`,
    repeats ? `${repeats} had been sent before, and used no more quota.` : [],
    late ? `${late} came late, and will not be ranked.` : [],
    warned ? `There are warnings about ${warned}.` : [],
    receiptWarnings([...warnings, ...receipts.flatMap((receipt) => receipt.warnings)]),
  ]
    .flat()
    .join(" ");
}
