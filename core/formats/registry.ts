import type { Format } from "./format.ts";
import { plainText } from "./plain-text.ts";
import type { Reading } from "./reading.ts";
import { sgml } from "./sgml/sgml.ts";
import { termboardJsonl } from "./termboard-jsonl.ts";
import { wmt25Jsonl } from "./wmt25/wmt25-jsonl.ts";

/** A file is in the first of these that recognises it. */
export const FORMATS = [sgml, termboardJsonl, wmt25Jsonl, plainText];

export function formatOf(reading: Reading): Format {
  const format = FORMATS.find((candidate) => candidate.recognises(reading));
  if (format) return format;
  const titles = FORMATS.map(({ title }) => title).join(", ");
  const { source, target } = reading.langs;
  return reading.refuse(
    "unknown_format",
    `The file looks like JSON or XML, but its format cannot be told. Use one of these: ${titles}. JSONL has one object a line, with the texts under "${source}" and "${target}", or under "source" and "references" or "translation".`,
  );
}
