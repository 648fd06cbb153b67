import { writeFileSync } from "node:fs";
import { parse } from "content-disposition";
import { count } from "../../core/base/wording.ts";
import { causeOf, Failure } from "../terminal/failure.ts";
import { answer, type Printing } from "./answer.ts";

export interface Saving extends Printing {
  output?: string;
}

type Download = Pick<Response, "headers" | "arrayBuffer">;

/** A team chose the name, so it is kept to plain characters, and never replaces a file. */
function offeredName({ headers }: Download, prefix: string): string {
  const { filename } = parse(headers.get("Content-Disposition") ?? "attachment").parameters;
  return `${prefix}${filename}`.replace(/^\W|[^\p{L}\p{N}.+-]/gu, "_").slice(0, 80);
}

export async function saveDownload(download: Download, options: Saving, prefix = ""): Promise<void> {
  const file = options.output ?? offeredName(download, prefix);
  const content = new Uint8Array(await download.arrayBuffer());
  try {
    writeFileSync(file, content, { flag: options.output ? "w" : "wx" });
  } catch (error) {
    throw new Failure(`Cannot write ${file}: ${causeOf(error)}. Name the file with --output.`);
  }
  answer(options, { file, bytes: content.length }, `Wrote ${count(content.length, "byte")} to ${file}`);
}
