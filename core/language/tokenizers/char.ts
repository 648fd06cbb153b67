import { splitOnWhiteSpace } from "./white-space.ts";

/** Each code point is a token, except white space. */
export function tokenizeChar(line: string): string[] {
  return splitOnWhiteSpace(line).flatMap((word) => [...word]);
}
