import { parseResponse } from "hono/client";
import { type AskedFindings, chooseFindings, findingsTable } from "../../../core/reports/findings.ts";
import { labelsWith } from "../../../core/reports/labels.ts";
import { toLatex } from "../../../core/reports/latex.ts";
import { toCsv, toJson } from "../../../core/reports/table-files.ts";
import type { InTask } from "../../client/answer.ts";
import { connectAsAnyone } from "../../client/connection.ts";
import { terminalTable } from "../../terminal/table.ts";
import { Failure, print } from "../../terminal/terminal.ts";
import { type Selecting, selectionOf } from "../boards/boards.ts";

export interface FindingsOptions extends InTask, Selecting, AskedFindings {
  track?: string;
  format?: "csv" | "latex";
}

export async function showFindings(options: FindingsOptions): Promise<void> {
  const calls = connectAsAnyone().api.tasks[":task"];
  const param = { task: options.task };
  const query = { track: options.track, ...selectionOf(options) };
  const findings = await parseResponse(calls.findings.$get({ param, query }));
  if (findings.blind) throw new Failure("This task is blind: its scores stay hidden until the close.");
  const { title } = await parseResponse(calls.$get({ param }));

  const labelOf = labelsWith(findings.externalMetrics);
  const table = findingsTable("findings", title, findings, chooseFindings(findings, options, labelOf), labelOf);
  if (options.json) print(toJson(table));
  // A terminal would show the carriage returns that end the lines of a CSV file.
  else if (options.format === "csv") print(toCsv(table).replaceAll("\r\n", "\n").trimEnd());
  else if (options.format === "latex") print(toLatex(table).trimEnd());
  else print(`${terminalTable(table)}\n\n${table.caption}`);
}
