import { isKnownLanguage, languageName, sameLanguage } from "../../language/codes.ts";
import type { Role } from "../format.ts";
import type { Reading } from "../reading.ts";

/** Whether a code names a language other than the one that a text in this role must be in. */
export function isOtherLanguage({ langs }: Reading, role: Role, declared = ""): boolean {
  const expected = role === "source" ? langs.source : langs.target;
  // WMT writes "any" for a language that it leaves open, though that is also the code of Anyin.
  return declared.toLowerCase() !== "any" && isKnownLanguage(declared) && !sameLanguage(declared, expected);
}

export function checkLanguage(reading: Reading, role: Role, declared = "", line?: number): void {
  if (!isOtherLanguage(reading, role, declared)) return;
  const expected = role === "source" ? reading.langs.source : reading.langs.target;
  const message = `The file says that it is in ${languageName(declared)}, but the ${role} must be in ${languageName(expected)}. Check the file and the language pair.`;
  reading.refuse("wrong_language", message, line);
}
