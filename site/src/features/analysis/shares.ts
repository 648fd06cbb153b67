import { type Counts, hitsOf, shareOf } from "../../../../core/scoring/outcome-names.ts";

/** Tables and bars split the outcomes into these shares. Here `accepted` includes the preferred form. */
export const SHARES = [
  { id: "accepted", title: "Accepted" },
  { id: "avoided", title: "Avoided" },
  { id: "forbidden", title: "Forbidden" },
  { id: "wrong", title: "Wrong" },
  { id: "omitted", title: "Omitted" },
  { id: "unknown", title: "Unknown" },
] as const;

type ShareId = (typeof SHARES)[number]["id"];

/** Leaves out the shares that only forbidden forms bring, where nothing was counted in them. */
export function sharesIn(counts: Counts): (typeof SHARES)[number][] {
  return SHARES.filter(({ id }) => (id !== "avoided" && id !== "forbidden") || counts[id] > 0);
}

export function countIn(counts: Counts, id: ShareId): number {
  return id === "accepted" ? hitsOf(counts) : counts[id];
}

export function percentIn(counts: Counts, id: ShareId): number {
  return 100 * shareOf(countIn(counts, id), counts);
}

/** Gives the parts of a stacked bar that runs from 0 to 100. */
export function stackOf(counts: Counts): { id: ShareId; start: number; width: number }[] {
  let end = 0;
  return SHARES.flatMap(({ id }) => {
    const width = percentIn(counts, id);
    end += width;
    return width > 0 ? { id, start: end - width, width } : [];
  });
}
