import { refuseWrappedJson } from "../files/json.ts";
import type { Reading } from "../files/reading.ts";
import type { Format } from "../segments/format.ts";
import { parallelTable } from "./parallel-table.ts";
import { plainText } from "./plain-text.ts";
import { sgml } from "./sgml.ts";
import { termboardJsonl } from "./termboard-jsonl.ts";
import { tmx } from "./tmx.ts";
import { wmtXml } from "./wmt-xml.ts";
import { wmt25Jsonl } from "./wmt25-jsonl.ts";
import { wmt26Json } from "./wmt26-json.ts";

export const WRITABLE_FORMATS = [plainText, sgml, wmtXml, wmt25Jsonl, wmt26Json, termboardJsonl];

/** A file is in the first of these that recognises it. */
const FORMATS: Format[] = [wmtXml, tmx, sgml, wmt26Json, termboardJsonl, wmt25Jsonl, parallelTable, plainText];

export function formatOf(reading: Reading): Format {
  // Plain text may begin with a block of code too, but it then goes on in prose.
  if (/[\]}]\s*(?:```|~~~)?$/.test(reading.text.trimEnd().slice(-20))) refuseWrappedJson(reading);
  const format = FORMATS.find((candidate) => candidate.recognises(reading));
  if (format) return format;
  const titles = FORMATS.map(({ title }) => title).join(", ");
  const { source, target } = reading.langs;
  return reading.refuse(
    "unknown_format",
    `The file looks like JSON or XML, but its format cannot be told. Use one of these: ${titles}. JSONL has one object a line, with the texts under "${source}" and "${target}", or under "source" and "references" or "translation".`,
  );
}
