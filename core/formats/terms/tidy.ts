/** Blank is what the matcher finds no token in. */
const VISIBLE = /[^\s\p{Cc}\p{Default_Ignorable_Code_Point}]/u;

/** A term without the padding and the line breaks that cells and elements collect. Empty if it is blank. */
export function tidy(term: string): string {
  return VISIBLE.test(term) ? term.trim().replace(/\s{2,}|[\t\n\r]/g, " ") : "";
}
