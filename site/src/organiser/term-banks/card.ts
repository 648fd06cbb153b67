/** A candidate's form in the browser. `data-saved` holds what the server last confirmed. */
import type { Decision } from "../../../../worker/api-types.ts";

export type Card = HTMLFormElement;

export const allCards = (page: ParentNode = document): Card[] => [...page.querySelectorAll<Card>("form.candidate")];

export const savedIn = (card: Card): Decision => JSON.parse(card.dataset.saved ?? "");

export const fieldOf = (card: Card, name: string): HTMLInputElement | null => card.querySelector(`input[name=${name}]`);

export function showVerdict(card: Card, verdict: Decision["verdict"]): void {
  for (const button of card.querySelectorAll<HTMLButtonElement>("[aria-pressed]")) {
    button.ariaPressed = String(button.value === verdict);
  }
}

export function showSaved(card: Card, decision: Decision): void {
  card.dataset.saved = JSON.stringify(decision);
  showVerdict(card, decision.verdict);
  for (const name of ["source", "target", "synonymOf"] as const) {
    const input = fieldOf(card, name);
    if (input) input.value = decision[name] ?? "";
    card.querySelector(`[data-shows=${name}]`)?.replaceChildren(decision[name] ?? "");
  }
  const box = fieldOf(card, "preferred");
  if (box) box.checked = decision.preferred === true;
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
