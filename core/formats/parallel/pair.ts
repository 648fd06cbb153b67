import type { Entry, Role, Row } from "../format.ts";

/** A source with its translations, as one side of a test set or as an output. */
export function entryOfPair({ source, references, ...place }: Omit<Row, "terms">, role: Role): Entry {
  if (role === "source") return { ...place, text: source };
  return { ...place, source, text: references[0] ?? "", references };
}
