const formatter = (decimals: number): Intl.NumberFormat =>
  new Intl.NumberFormat("en", {
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
    signDisplay: "negative",
  });

const BY_DECIMALS = [0, 1, 2, 3, 4].map(formatter);
export const withTrueMinus = (number: string): string => number.replace("-", "−");

export function formatFixed(value: number, decimals = 2): string {
  return withTrueMinus(BY_DECIMALS[decimals].format(value));
}

/** Always two decimals, so that a right-aligned column lines up on the point. */
export function formatScore(score: number): string {
  return formatFixed(score);
}

/** Bounds that would read the same get another decimal, unless they came rounded to two. */
export function formatInterval([low, high]: readonly number[], decimals = 1): string {
  if (low === high && decimals === 2) return "±<0.01";
  const isTooCoarse = low !== high && formatFixed(low, decimals) === formatFixed(high, decimals);
  const bounds = [low, high].map((bound) => formatFixed(bound, decimals + Number(isTooCoarse)));
  // A dash would be hard to tell from a minus beside it.
  return bounds.join(low < 0 ? " to " : "–");
}

export function formatShare(share: number): string {
  return share.toLocaleString("en", { style: "percent", maximumFractionDigits: 1 });
}

const ORDINAL_RULES = new Intl.PluralRules("en", { type: "ordinal" });
const SUFFIXES: Partial<Record<Intl.LDMLPluralRule, string>> = { one: "st", two: "nd", few: "rd" };

export function ordinal(rank: number): string {
  return `${rank}${SUFFIXES[ORDINAL_RULES.select(rank)] ?? "th"}`;
}

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;
}
