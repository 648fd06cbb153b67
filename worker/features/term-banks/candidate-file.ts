import { Refusal } from "../../../core/base/refusal.ts";
import { decodeFile, type InputFile } from "../../../core/formats/files/input-file.ts";
import { LIMITS } from "../../../core/formats/files/limits.ts";
import type { Candidate } from "../../../core/term-banks/bank.ts";
import { NewCandidate } from "../../../schema/api/term-banks.ts";

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** All of the file's candidates, or a refusal that names the first faulty one. */
export function readCandidateFile(file: InputFile): Candidate[] {
  const refusal = (code: string, message: string): Refusal => new Refusal({ code, message, file: file.name });
  const list = parsed(decodeFile(file, LIMITS));
  if (!Array.isArray(list) || list.length === 0) {
    throw refusal(
      "no_candidates",
      "The file is no list of candidates. Give what `termboard terms extract --json` prints.",
    );
  }
  return list.map((item: unknown, index) => {
    const result = NewCandidate.safeParse(item);
    if (result.success) return result.data;
    const [{ path, message }] = result.error.issues;
    throw refusal("invalid_candidate", `${[`Candidate ${index + 1}`, ...path].join(", ")}: ${message}`);
  });
}
