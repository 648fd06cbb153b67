export interface Line {
  text: string;
  /** Counted from 1. */
  line: number;
}

/** Only LF and CRLF end a line. Lines come one at a time, so that a limit can stop a file of millions. */
export function* linesOf(text: string): Generator<Line> {
  for (let start = 0, line = 1; start < text.length; line++) {
    const feed = text.indexOf("\n", start);
    const end = feed === -1 ? text.length : feed;
    yield { text: text.slice(start, feed > start && text[feed - 1] === "\r" ? end - 1 : end), line };
    start = end + 1;
  }
}

export function joinLines(lines: string[]): string {
  return `${lines.join("\n")}\n`;
}
