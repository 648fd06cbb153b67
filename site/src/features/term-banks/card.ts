/** A candidate's form in the browser. */
import type { Decision } from "../../../../worker/api-types.ts";
import { DRAWN, WORDINGS } from "./decision-form.ts";

export type Card = HTMLFormElement;

export const allCards = (page: ParentNode = document): Card[] => [...page.querySelectorAll<Card>("form.candidate")];

export const fieldOf = (card: Card, name: string): HTMLInputElement | null => card.querySelector(`input[name=${name}]`);

/** What the server last confirmed. */
export const savedIn = (card: Card): Decision => JSON.parse(fieldOf(card, DRAWN)?.value ?? "");

export function typedIn(card: Card): (name: string) => string {
  const form = new FormData(card);
  return (name) => String(form.get(name) ?? "");
}

export function showVerdict(card: Card, verdict: Decision["verdict"]): void {
  for (const button of card.querySelectorAll<HTMLButtonElement>("[aria-pressed]")) {
    button.ariaPressed = String(button.value === verdict);
  }
}

/** `fields` is what the editor is to hold, where that is not saved yet. */
export function showSaved(card: Card, decision: Decision, fields = decision): void {
  fieldOf(card, DRAWN)?.setAttribute("value", JSON.stringify(decision));
  showVerdict(card, decision.verdict);
  for (const name of WORDINGS) {
    const input = fieldOf(card, name);
    if (input) input.value = fields[name] ?? "";
    card.querySelector(`[data-shows=${name}]`)?.replaceChildren(decision[name] ?? "");
  }
  const box = fieldOf(card, "preferred");
  if (box) box.checked = fields.preferred === true;
  card.querySelector("[data-shows=preferred]")?.toggleAttribute("hidden", !decision.preferred);
}

export function showEditor(card: Card, open: boolean): void {
  card.querySelector("details")?.toggleAttribute("open", open);
}

export function focusOn(card: Card | undefined): void {
  card?.focus({ preventScroll: true });
  // Centring a tall card would put its pair under the bar.
  card?.scrollIntoView({ block: card.offsetHeight > innerHeight / 2 ? "start" : "center" });
}
