import { boardPath } from "../paths.ts";

/** What the reader chose on a board's page. The API fills in whatever is left out. */
export type BoardChoices = Partial<Record<"condition" | "metric" | "columns" | "generic" | "term", string>>;

export interface BoardView {
  query: BoardChoices;
  /** The same view with some choices changed. */
  link(changes: BoardChoices): string;
}

export function readBoardView(task: string, set: string, search: URLSearchParams): BoardView {
  const chosen = (name: keyof BoardChoices): string | undefined => search.get(name) || undefined;
  const query = {
    condition: chosen("condition"),
    metric: chosen("metric"),
    columns: chosen("columns"),
    generic: chosen("generic"),
    term: chosen("term"),
  };
  return { query, link: (changes) => boardPath(task, set, { ...query, ...changes }) };
}
