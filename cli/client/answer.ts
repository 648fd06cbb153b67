/** Prints the server's answer to a command as text or as JSON, or saves it to a file. */

import { writeFileSync } from "node:fs";
import { parse } from "content-disposition";
import { count } from "../../core/base/wording.ts";
import { table, terminalTable } from "../terminal/table.ts";
import { causeOf, Failure, note, print, printJson } from "../terminal/terminal.ts";

export interface Printing {
  json?: boolean;
}

export interface InTask extends Printing {
  task: string;
}

/** Prints the server's answer as it came with --json, and otherwise the text that was made of it. */
export function answer({ json }: Printing, value: unknown, text: string): void {
  if (json) printJson(value);
  else print(text);
}

/** The token stands alone on stdout, so that a script can keep it. */
export function answerWithToken(printing: Printing, value: { token: string }, news: string): void {
  if (!printing.json) note(`${news} This is the TERMBOARD_TOKEN, which is shown only now:`);
  answer(printing, value, value.token);
}

/** Renders a table that only a terminal shows, and whose columns need no more than a title and a value. */
export function listing<Item>(
  items: Item[],
  columns: Record<string, (item: Item) => string | number>,
  empty?: string,
): string {
  const described = Object.entries(columns).map(([title, cell]) => ({ id: title, title, cell }));
  return terminalTable({ rows: items, columns: described, empty });
}

/** Lines up labels and their values, and leaves out those with no value. */
export function facts(byLabel: Record<string, string | number | null | undefined>): string {
  return table(
    Object.entries(byLabel).flatMap(([label, fact]) => ((fact ?? "") === "" ? [] : [[label, String(fact)]])),
  );
}

/** Lists the names whose value is true. */
export function marks(byName: Record<string, boolean>): string {
  return Object.keys(byName)
    .filter((name) => byName[name])
    .join(", ");
}

export interface Saving extends Printing {
  output?: string;
}

type Download = Pick<Response, "headers" | "arrayBuffer">;

/** A team chose the name, so it is kept to plain characters, and never replaces a file. */
function offeredName({ headers }: Download, prefix: string): string {
  const { filename } = parse(headers.get("Content-Disposition") ?? "attachment").parameters;
  return `${prefix}${filename}`.replace(/^[^\p{L}\p{N}]|[^\p{L}\p{M}\p{N}.+-]/gu, "_").slice(0, 80);
}

interface Saved {
  file: string;
  bytes: number;
}

export const describeSaved = ({ file, bytes }: Saved): string => `Wrote ${count(bytes, "byte")} to ${file}`;

export async function writeDownload(download: Download, output?: string, prefix = ""): Promise<Saved> {
  const file = output ?? offeredName(download, prefix);
  const content = new Uint8Array(await download.arrayBuffer());
  try {
    writeFileSync(file, content, { flag: output ? "w" : "wx" });
  } catch (error) {
    throw new Failure(`Cannot write ${file}: ${causeOf(error)}. Name the file with --output.`);
  }
  return { file, bytes: content.length };
}

export async function saveDownload(download: Download, options: Saving, prefix = ""): Promise<void> {
  const saved = await writeDownload(download, options.output, prefix);
  answer(options, saved, describeSaved(saved));
}
