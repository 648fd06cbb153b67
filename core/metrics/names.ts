import { METRICS } from "./registry.ts";

/** "CoTERM⁺", "coterm+" and "Co-TERM +" read as one name. */
export const nameKey = (name: string): string =>
  name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s\p{DI}_.−-]/gu, "");

export function isBuiltInName(name: string): boolean {
  return METRICS.some((metric) => nameKey(metric.name) === nameKey(name));
}
