/** The parts of the rater's page that stay from item to item. */
import type { Assignment } from "../../../../../worker/api-types.ts";

export function part(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}.`);
  return found;
}

export function say(text: string): void {
  part("status").textContent = text;
}

/** It stays in sight until it is called with nothing. */
export function showFailure(text = ""): void {
  part("failure").hidden = !text;
  part("failure-text").textContent = text;
}

export function showProgress(items: Assignment["items"]): void {
  const judged = items.filter((item) => item.judged).length;
  Object.assign(part("progress"), { max: items.length || 1, value: judged });
  part("count").textContent = `${judged} of ${items.length} saved`;
}

/** The guidelines are open at a rater's first item of each kind. */
export function showGuide(items: Assignment["items"], kind?: string): void {
  for (const guide of document.querySelectorAll<HTMLDetailsElement>("details[data-kind]")) {
    guide.hidden = guide.dataset.kind !== kind;
    guide.open = !items.some((item) => item.kind === kind && item.judged);
  }
}

/** The buttons are not truly disabled, which would take the focus from them. */
export function showWaiting(waiting: boolean): void {
  part("item").ariaBusy = String(waiting);
  for (const button of part("item").querySelectorAll("button")) button.ariaDisabled = String(waiting);
}

export function showAnswer(question: HTMLFieldSetElement, answer: number | null): void {
  for (const [option, button] of question.querySelectorAll("button").entries()) {
    button.setAttribute("aria-pressed", String(option === answer));
  }
}
