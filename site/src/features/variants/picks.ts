import type { Form } from "../../ui/forms/form.ts";

/**
 * A pick is a form that the organiser chose for a term. The URL holds it as `pick=TERM:FORM`: no term's id has a colon.
 * With `rule-out=TERM`, the picks are to be ruled out, and that term's page sends each of its own as `words=FORM`.
 */
export interface VariantPick {
  term: string;
  form: string;
}

export const writePick = ({ term, form }: VariantPick): string => `${term}:${form}`;

export function readPicks(search: URLSearchParams): VariantPick[] {
  const picks = search.getAll("pick").map((text) => {
    const [term, ...form] = text.split(":");
    return { term, form: form.join(":").trim() };
  });
  const term = search.get("rule-out");
  const words = new Set(search.getAll("words").map((form) => form.trim()));
  return [...picks, ...[...words].flatMap((form) => (term && form ? { term, form } : []))];
}

export const fieldOf = (index: number): string => `form-${index}`;

/** Gives the picks as they were edited in the form, without those that were emptied. */
export function editedPicks(picks: VariantPick[], form: Form): VariantPick[] {
  return picks.map(({ term }, index) => ({ term, form: form.text(fieldOf(index)) })).filter((pick) => pick.form);
}

const BOARD_CHOICES = ["metric", "condition", "systems", "scope"];

/** Gives the URL of a preview of these picks, on the board that the form names. */
export function previewPath(page: URL, picks: VariantPick[], form: Form): string {
  const fields = [
    ...["version", "rule-out"].map((name) => [name, page.searchParams.get(name) ?? ""]),
    ...BOARD_CHOICES.map((name) => [name, form.text(name)]),
    ...picks.map((pick) => ["pick", writePick(pick)]),
  ];
  return `${page.pathname}?${new URLSearchParams(fields.filter(([, value]) => value))}`;
}
