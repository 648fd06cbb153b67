/** A reader's choices follow them from view to view of a test set, even through a view that has no use for some. */
type Choices = Record<string, string | undefined>;

const CARRIED = ["condition", "systems", "scope", "generic", "term"];

export function carriedChoices(page: URL): Choices {
  return Object.fromEntries(CARRIED.map((name) => [name, page.searchParams.get(name) || undefined]));
}

/** For a link that may lead to another board. Raters' scores belong to one board, and another would refuse them. */
export function forAnyBoard(choices: Choices): Choices {
  const isRated = (name: string): boolean =>
    ["metric", "generic", "term"].includes(name) && Boolean(choices[name]?.startsWith("human_"));
  return Object.fromEntries(Object.entries(choices).filter(([name]) => !isRated(name)));
}
