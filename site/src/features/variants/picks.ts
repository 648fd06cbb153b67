import type { Form } from "../../ui/forms/form.ts";

/**
 * A pick is a form that the organiser chose for a term. The URL holds it as `pick=TERM:FORM`: no term's id has a colon.
 */
export interface VariantPick {
  term: string;
  form: string;
}

export const writePick = ({ term, form }: VariantPick): string => `${term}:${form}`;

export function readPicks(search: URLSearchParams): VariantPick[] {
  return search.getAll("pick").map((text) => {
    const [term, ...form] = text.split(":");
    return { term, form: form.join(":").trim() };
  });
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
    ["version", page.searchParams.get("version") ?? ""],
    ...BOARD_CHOICES.map((name) => [name, form.text(name)]),
    ...picks.map((pick) => ["pick", writePick(pick)]),
  ];
  return `${page.pathname}?${new URLSearchParams(fields.filter(([, value]) => value))}`;
}
