const formatter = (decimals: number): Intl.NumberFormat =>
  new Intl.NumberFormat("en", {
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
    signDisplay: "negative",
  });

const [ONE_DECIMAL, TWO_DECIMALS] = [formatter(1), formatter(2)];
export const withTrueMinus = (number: string): string => number.replace("-", "−");

/** Always two decimals, so that a right-aligned column lines up on the point. */
export function formatScore(score: number): string {
  return withTrueMinus(TWO_DECIMALS.format(score));
}

/** A dash would be hard to tell from a minus beside it. */
export function formatInterval(interval: readonly number[]): string {
  return interval.map((bound) => withTrueMinus(ONE_DECIMAL.format(bound))).join(interval[0] < 0 ? " to " : "–");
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
