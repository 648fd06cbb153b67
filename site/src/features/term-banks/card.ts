/** Reads and updates a card in the browser. A card is the form of one candidate, from CandidateCard.astro. */
import type { Decision } from "../../../../worker/api-types.ts";
import { SAVED_DECISION, WORDINGS } from "./decision-form.ts";

export type Card = HTMLFormElement;

export const allCards = (page: ParentNode = document): Card[] => [...page.querySelectorAll<Card>("form.candidate")];

export const fieldOf = (card: Card, name: string): HTMLInputElement | null => card.querySelector(`input[name=${name}]`);

/** Gives the decision that the server last confirmed. */
export const savedIn = (card: Card): Decision => JSON.parse(fieldOf(card, SAVED_DECISION)?.value ?? "");

export function typedIn(card: Card): (name: string) => string {
  const form = new FormData(card);
  return (name) => String(form.get(name) ?? "");
}

export function showVerdict(card: Card, verdict: Decision["verdict"]): void {
  for (const button of card.querySelectorAll<HTMLButtonElement>("[aria-pressed]")) {
    button.ariaPressed = String(button.value === verdict);
  }
}

/** Shows a saved decision. If the editor is to keep unsaved edits, `fields` holds them. */
export function showSaved(card: Card, decision: Decision, fields = decision): void {
  fieldOf(card, SAVED_DECISION)?.setAttribute("value", JSON.stringify(decision));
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
