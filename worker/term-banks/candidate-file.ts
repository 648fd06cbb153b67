import { z } from "@hono/zod-openapi";
import { decodeFile, type InputFile } from "../../core/formats/input-file.ts";
import { LIMITS } from "../../core/formats/limits.ts";
import { formatLangs } from "../../core/languages.ts";
import { Refusal } from "../../core/refusal.ts";
import type { Candidate } from "../../core/termbank/candidate.ts";
import type { Langs } from "../../core/test-set.ts";
import { NewCandidate } from "../../schema/api/term-banks.ts";

const Printed = z.union([
  z.object({ langs: z.unknown().optional(), candidates: z.array(z.unknown()) }),
  z.array(z.unknown()).transform((candidates) => ({ langs: undefined, candidates })),
]);

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** All of the file's candidates, or a refusal that names the first faulty one. */
export function readCandidateFile(file: InputFile, langs: Langs): Candidate[] {
  const refusal = (code: string, message: string): Refusal => new Refusal({ code, message, file: file.name });
  const { data } = Printed.safeParse(parsed(decodeFile(file, LIMITS)));
  if (!data?.candidates.length) {
    throw refusal("no_candidates", "The file is no list of candidates. Give what `termboard terms extract --json` prints.");
  }
  if (typeof data.langs === "string" && data.langs !== formatLangs(langs)) {
    throw refusal("wrong_language", `The file is for another language pair than the term bank's, ${formatLangs(langs)}.`);
  }
  return data.candidates.map((item, index) => {
    const result = NewCandidate.safeParse(item);
    if (result.success) return result.data;
    const [{ path, message }] = result.error.issues;
    throw refusal("invalid_candidate", `${[`Candidate ${index + 1}`, ...path].join(", ")}: ${message}`);
  });
}
