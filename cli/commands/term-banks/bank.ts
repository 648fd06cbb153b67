import { parseResponse } from "hono/client";
import type { BankFormat } from "../../../core/term-banks/bank-formats.ts";
import { connectAsUser } from "../../client/connection.ts";
import { type Saving, saveDownload } from "../../client/download.ts";
import { printJson } from "../../terminal/terminal.ts";
import { printReport } from "../test-sets/test-set-report.ts";
import type { InTask } from "../test-sets/test-sets.ts";

export interface ExportOptions extends InTask, Saving {
  format: BankFormat;
}

export interface ApplyOptions extends InTask {
  testset: string;
  dryRun?: boolean;
}

export async function exportBank(bank: string, options: ExportOptions): Promise<void> {
  const { task, format } = options;
  const calls = connectAsUser().api.tasks[":task"].termbanks[":bank"];
  await saveDownload(await calls.export.$get({ param: { task, bank }, query: { format } }), options);
}

export async function applyBank(bank: string, { task, testset, dryRun, json }: ApplyOptions): Promise<void> {
  const calls = connectAsUser().api.tasks[":task"].termbanks[":bank"];
  const response = await calls.apply.$post({ param: { task, bank }, json: { testset, dryRun } });
  const report = await parseResponse(response);
  if (json) return printJson(report);
  const state = dryRun ? " (a dry run: nothing was stored)" : response.status === 201 ? "" : " (unchanged)";
  printReport(report, [["Test set", `${report.slug}, version ${report.version}${state}`]]);
}
