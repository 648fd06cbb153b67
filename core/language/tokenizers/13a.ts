import { splitOnWhiteSpace } from "./white-space.ts";

/** The tokenizer of mteval-v13a, which WMT's BLEU scores use. */
export function tokenize13a(line: string): string[] {
  const plain = line
    .replaceAll("<skipped>", "")
    .replaceAll("-\n", "")
    .replaceAll("&quot;", '"')
    .replaceAll("&amp;", "&")
    .replaceAll("&lt;", "<")
    .replaceAll("&gt;", ">");
  return splitAtAsciiPunctuation(` ${plain} `);
}

/** Apostrophes stay in their word, as do a full stop or comma between digits and a hyphen that follows no digit. */
export function splitAtAsciiPunctuation(text: string): string[] {
  return splitOnWhiteSpace(
    text
      .replace(/[!"#$%&()*+/:;<=>?@[\\\]^_`{|}~]/g, " $& ")
      .replace(/(\D)([.,])/g, "$1 $2 ")
      .replace(/([.,])(\D)/g, " $1 $2")
      .replace(/(\d)-/g, "$1 - "),
  );
}
