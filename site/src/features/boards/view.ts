import { boardPath, withQuery } from "../../client/paths.ts";

const CHOICES = ["condition", "metric", "columns", "generic", "term", "systems", "scope", "version"] as const;

/** What the reader chose on a ranking's page. The API fills in whatever is left out. */
export type BoardChoices = Partial<Record<(typeof CHOICES)[number], string>>;

export interface BoardView {
  query: BoardChoices;
  /** The same view with some choices changed. */
  link(changes: BoardChoices): string;
}

export function readView(path: string, search: URLSearchParams): BoardView {
  // A form sends each ticked column on its own, and a link has them in one list.
  const chosen = (name: string): string | null => (name === "columns" ? search.getAll(name).join() : search.get(name));
  const query: BoardChoices = Object.fromEntries(CHOICES.map((name) => [name, chosen(name) || undefined]));
  return { query, link: (changes) => withQuery(path, { ...query, ...changes }) };
}

export function readBoardView(task: string, set: string, search: URLSearchParams): BoardView {
  return readView(boardPath(task, set), search);
}
