const GRAPHEMES = new Intl.Segmenter("en");

/** A server cannot measure the reader's font, so these are upper estimates for system fonts, in ems. */
const WIDTHS: [RegExp, number][] = [
  [/^[ijlI.,:;'|! ]/, 0.32],
  [/^[frt()[\]/-]/, 0.44],
  [/^[mwMW@%]/, 0.98],
  [/^[a-z\d_−]/, 0.61],
  [/^[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{ASCII}]/u, 0.78],
];
const ANY_OTHER_WIDTH = 1.2;

// ASCII skips the segmenter, which is too slow for the hundreds of labels on a board's page.
const graphemes = (text: string): string[] =>
  /^[ -~]*$/.test(text) ? [...text] : Array.from(GRAPHEMES.segment(text), ({ segment }) => segment);
const graphemeWidth = (grapheme: string): number =>
  WIDTHS.find(([pattern]) => pattern.test(grapheme))?.[1] ?? ANY_OTHER_WIDTH;

/** Estimates the width in ems. */
export function labelWidth(text: string): number {
  return graphemes(text).reduce((sum, grapheme) => sum + graphemeWidth(grapheme), 0);
}

function leading(parts: string[], ems: number): string[] {
  let used = 0;
  return parts.filter((part) => {
    used += graphemeWidth(part);
    return used <= ems;
  });
}

/** Shortens a label from its middle, since the names of related systems tend to differ at the end. */
export function fitLabel(text: string, ems: number): string {
  if (labelWidth(text) <= ems) return text;
  const parts = graphemes(text);
  const room = ems - labelWidth("…");
  const end = leading(parts.toReversed(), room * 0.45)
    .reverse()
    .join("");
  return `${leading(parts, room - labelWidth(end)).join("")}…${end}`;
}

/** Breaks a text into lines, after a space or after one of a signature's bars. */
export function wrapLabel(text: string, ems: number): string[] {
  const lines = [""];
  let used = 0;
  for (const word of text.split(/(?<=[ |])/).flatMap((part) => (labelWidth(part) > ems ? graphemes(part) : part))) {
    const width = labelWidth(word);
    if (used + width > ems) {
      lines.push("");
      used = 0;
    }
    lines[lines.length - 1] += word;
    used += width;
  }
  return lines.map((line) => line.trim());
}
