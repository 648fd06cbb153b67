import type { CampaignView } from "../../../../worker/api-types.ts";

export const PROTOCOL_NAMES: Record<CampaignView["protocol"], string> = {
  scores: "Scores from 1 to 5",
  comparison: "Comparison of pairs",
  terms: "Comparison, then a check of each term",
};

export const SAMPLING_NAMES: Record<CampaignView["sampling"], string> = {
  random: "At random",
  differing: "Where the systems differ on terms",
};

export function progressOf({ judged, items, ratersPerItem }: CampaignView): string {
  return `${judged.toLocaleString("en")} of ${(items * ratersPerItem).toLocaleString("en")}`;
}
