/** How pages write scores, shares, ranks, counts and lists. */
import { formatFixed } from "../../../../core/reports/numbers.ts";

/** A score always has two decimals, so that a right-aligned column lines up on the point. */
export function formatScore(score: number): string {
  return formatFixed(score);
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

const LIST = new Intl.ListFormat("en-GB");

export const listOf = (items: string[]): string => LIST.format(items);

/** A browser wraps at spaces and hyphens by itself, and a phone's column of names has room for only ten wide letters. */
const LONG_RUN = /[^\s-]{10}/;
const WORD_ENDS = /(?<=[_/+])(?=[\p{L}\p{N}])|(?<=\.)(?=\p{L})|(?<=\p{Ll}{2})(?=\p{Lu})/u;

/** Cuts a long name such as "organizers_MADLAD" or "DeepTermTranslator" where a line may end. */
export function nameParts(name: string): string[] {
  return LONG_RUN.test(name) ? name.split(WORD_ENDS) : [name];
}
