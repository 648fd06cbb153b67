/** Blank is what the matcher finds no token in. */
const VISIBLE = /[^\s\p{Cc}\p{Default_Ignorable_Code_Point}]/u;

/** A term without the padding and the line breaks that cells and elements collect. Empty if it is blank. */
export function tidy(term: string): string {
  return VISIBLE.test(term) ? term.trim().replace(/\s{2,}|[\t\n\r]/g, " ") : "";
}

/** A header or a status, however it is typed: "Source term", "source_term" and "sourceTerm" are one. */
export function lettersOf(name: string): string {
  return name.toLowerCase().replace(/[\s_-]+/g, "");
}
