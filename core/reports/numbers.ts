/** How numbers are written for readers. Every command that prints a table loads this file, so it imports nothing. */

export const withTrueMinus = (number: string): string => number.replace("-", "−");

/** Each is made on first use, since loading `Intl` would slow the start of the CLI. The index is the decimals. */
const formatters: Intl.NumberFormat[] = [];

/** Writes a number with a true minus sign, and with commas between its thousands. */
export function formatFixed(value: number, decimals = 2): string {
  formatters[decimals] ??= new Intl.NumberFormat("en", {
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
    signDisplay: "negative",
  });
  return withTrueMinus(formatters[decimals].format(value));
}

/** Bounds that would read the same get another decimal, unless they came rounded to two. */
export function formatInterval([low, high]: readonly number[], decimals = 1): string {
  if (low === high && decimals === 2) return "±<0.01";
  const isTooCoarse = low !== high && formatFixed(low, decimals) === formatFixed(high, decimals);
  const bounds = [low, high].map((bound) => formatFixed(bound, decimals + Number(isTooCoarse)));
  // A dash would be hard to tell from a minus beside it.
  return bounds.join(low < 0 ? " to " : "–");
}

/** A difference has its sign, unless it rounds to zero. */
export function formatSigned(value: number, decimals = 2): string {
  const text = formatFixed(value, decimals);
  return value > 0 && /[1-9]/.test(text) ? `+${text}` : text;
}
