const SAMPLE_LINES = 9;

export interface Line {
  text: string;
  /** Lines are counted from 1. */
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

/** The first few lines that are not blank, trimmed. */
export function firstLines(text: string): string[] {
  return Array.from(text.matchAll(/\S[^\n]*/g).take(SAMPLE_LINES), ([line]) => line.trimEnd());
}

/** A format is told by most of the first lines, so that neither a damaged line nor an odd sentence can decide it. */
export function mostlyBeginsWith(text: string, pattern: RegExp): boolean {
  const sample = firstLines(text);
  return sample.filter((line) => pattern.test(line)).length > sample.length / 2;
}

/** Makes a function that gives the line number at an offset. It must be asked for offsets in ascending order. */
export function lineCounter(text: string): (offset: number) => number {
  let line = 1;
  let feed = text.indexOf("\n");
  return (offset) => {
    for (; feed !== -1 && feed < offset; line++) feed = text.indexOf("\n", feed + 1);
    return line;
  };
}

export function joinLines(lines: string[]): string {
  return `${lines.join("\n")}\n`;
}
