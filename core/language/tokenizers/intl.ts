import { splitOnWhiteSpace } from "./white-space.ts";

/** The international tokenizer of mteval-v14. Any symbol is a token, and so is punctuation that is not inside a number. */
export function tokenizeIntl(line: string): string[] {
  return splitOnWhiteSpace(
    line
      .replace(/(\P{N})(\p{P})/gu, "$1 $2 ")
      .replace(/(\p{P})(\P{N})/gu, " $1 $2")
      .replace(/\p{S}/gu, " $& "),
  );
}
