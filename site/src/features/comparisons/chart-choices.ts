/** What the reader chose on a page of charts. The API fills in whatever is left out. */
export type ChartChoices = {
  generic?: string;
  term?: string;
  systems?: "primary";
  scope?: "live" | "final";
};

export function readChartChoices(search: URLSearchParams): ChartChoices {
  return {
    generic: search.get("generic") || undefined,
    term: search.get("term") || undefined,
    systems: search.get("systems") === "primary" ? "primary" : undefined,
    scope: (["live", "final"] as const).find((scope) => scope === search.get("scope")),
  };
}
