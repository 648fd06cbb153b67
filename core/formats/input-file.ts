import { Refusal } from "../refusal.ts";
import { lineCounter } from "./containers/lines.ts";
import type { Limits } from "./limits.ts";
import { count } from "./wording.ts";

export interface InputFile {
  name: string;
  bytes: Uint8Array;
}

/** The text of a file, without its byte order mark. */
export function decodeFile({ name: file, bytes }: InputFile, limits: Limits): string {
  if (bytes.length > limits.fileBytes) {
    const message = `The file has ${count(bytes.length, "byte")}, and the limit is ${count(limits.fileBytes, "byte")}. Check that it is the right file; \`termboard score\` takes any size offline.`;
    throw new Refusal({ code: "file_too_large", message, file });
  }
  const text = decodeUtf8(bytes);
  // UTF-16 without a byte order mark can be valid UTF-8, but it is full of NULs.
  if (text === undefined || text.includes("\0")) {
    const message =
      'The file is not UTF-8 text: it may be UTF-16 or Windows-1252, or hold binary data such as NUL bytes. Save it as UTF-8, with "Save as" in your editor or with `iconv -f UTF-16 -t UTF-8` (or `-f WINDOWS-1252`).';
    throw new Refusal({ code: "not_utf8", message, file, line: firstGarbledLine(bytes) });
  }
  if (!/\S/.test(text)) {
    const message = "The file is empty. Check that it was saved in full, and send it again.";
    throw new Refusal({ code: "empty_file", message, file });
  }
  return text;
}

function firstGarbledLine(bytes: Uint8Array): number {
  const garbled = new TextDecoder().decode(bytes);
  return lineCounter(garbled)(garbled.search(/[\0\uFFFD]/));
}

function decodeUtf8(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: false }).decode(bytes);
  } catch {
    return undefined;
  }
}
