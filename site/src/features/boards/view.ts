/** Reads a reader's choices, such as the metric and the condition, from the address of a ranking or a chart. */
import { type Kind, type LabelOf, ofKind } from "../../../../core/reports/labels.ts";
import type { Ranking } from "../../../../worker/api-types.ts";
import { boardPath, withQuery } from "../../client/paths.ts";
import { refuseAsInvalid } from "../../client/problem.ts";

const CHOICES = [
  "track",
  "direction",
  "condition",
  "metric",
  "columns",
  "generic",
  "term",
  "systems",
  "scope",
  "version",
] as const;

/** What the reader chose on a ranking's page. The API fills in whatever is left out. */
export type BoardChoices = Partial<Record<(typeof CHOICES)[number], string>>;

export interface BoardView {
  query: BoardChoices;
  /** Gives the address of the same view with some choices changed. */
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

type Selection = Partial<Pick<Ranking, "condition" | "systems" | "scope">>;

function oneOf<Value extends string>(name: string, value: string | undefined, allowed: Value[]): Value | undefined {
  if (value === undefined) return undefined;
  const detail = `${name}: use ${allowed.join(" or ")}.`;
  return allowed.find((option) => option === value) ?? refuseAsInvalid(detail);
}

/** Checks the choices that say which entries and scores the API is to rank. */
export function selectionOf({ condition, systems, scope }: BoardChoices): Selection {
  return {
    condition,
    systems: oneOf("systems", systems, ["all", "primary"]),
    scope: oneOf("scope", scope, ["live", "final"]),
  };
}

type Asked = Partial<Record<Kind, string>>;

/** A test set without references has no generic metric, unless it gets one from outside. */
export function hasGeneric({ metrics }: Ranking, labelOf: LabelOf): boolean {
  return ofKind("generic", metrics, labelOf).length > 0;
}

/** Gives the metrics to ask the API to compare, or nothing where the board shows no scores of one of the kinds. */
export function pairToCompare(board: Ranking, { generic, term }: Asked, labelOf: LabelOf): Asked | undefined {
  const terms = ofKind("term", board.metrics, labelOf);
  if (board.blind || terms.length === 0 || !hasGeneric(board, labelOf)) return undefined;
  // The API's default is a built-in metric, which a test set without terms lacks.
  return { generic, term: term ?? (terms.every((id) => labelOf(id).external) ? terms[0] : undefined) };
}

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
