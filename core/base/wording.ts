const LONGEST_QUOTE = 60;
const MOST_LISTED = 5;

/** "1 segment", "30,000 segments". */
export function count(amount: number, noun: string): string {
  // Four digits go without a separator, as `wc -l` and editors show them.
  const figure = amount < 10_000 ? String(amount) : amount.toLocaleString("en");
  return `${figure} ${noun}${amount === 1 ? "" : "s"}`;
}

/** Users' text for a message: short, and with no control character that a terminal would obey. */
export function quote(text: string): string {
  const short = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
  return `"${short.toWellFormed().replace(/\p{Cc}/gu, "\uFFFD")}"`;
}

/** The first few items, and an ellipsis for the rest. */
export function listSome(items: (string | number)[]): string {
  return items.slice(0, MOST_LISTED).join(", ") + (items.length > MOST_LISTED ? ", …" : "");
}
