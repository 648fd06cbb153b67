import { count } from "../../../core/base/wording.ts";
import type { Checklist, Receipt } from "../../../worker/api-types.ts";
import { table } from "../../terminal/table.ts";
import { describeOutcome, describeQuota } from "./outcome.ts";

export function receiptsTable(receipts: Receipt[]): string {
  const rows = receipts.map((receipt) => {
    const { testSet, condition, system, id, arrivedAt, sha256 } = receipt;
    return [testSet, condition, system, id, describeOutcome(receipt), arrivedAt, sha256];
  });
  return [
    `${count(receipts.length, "submission")} of ${receipts[0].team}:`,
    table([["test set", "condition", "system", "submission", "receipt", "arrived", "SHA-256"], ...rows]),
  ].join("\n");
}

function describeDates({ state, opensAt, closesAt }: Checklist[number]): string {
  if (state === "upcoming") return `opens ${opensAt}`;
  return state === "open" && closesAt ? `closes ${closesAt}` : state;
}

export function checklistTable(checklist: Checklist): string {
  const rows = checklist.map((slot) => [
    slot.filled ? "filled" : "MISSING",
    slot.testSet,
    slot.condition,
    describeDates(slot),
    describeQuota(slot.quota),
    [...slot.systems, ...slot.hidden.map((system) => `${system} (hidden)`)].join(", "),
  ]);
  const filled = checklist.filter((slot) => slot.filled).length;
  return [
    `Checklist: ${filled} of ${checklist.length} filled`,
    table([["", "test set", "condition", "dates", "quota", "systems"], ...rows]),
  ].join("\n");
}
