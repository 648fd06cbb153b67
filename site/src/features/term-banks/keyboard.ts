/** Lets a reviewer decide on candidates by keyboard. Without this script each card is a plain form. */
import { allCards, type Card, fieldOf, focusOn, showEditor, typedIn } from "./card.ts";
import { decisionIn, VERDICTS } from "./decision-form.ts";
import { decide, retry, say, showOvertaken, undo } from "./saving.ts";

const CARDS_AHEAD = 10;

let isLoading = false;

/** Adds the next page below, so that the work and its undo run on across pages. */
async function loadMore(): Promise<void> {
  const link = document.querySelector<HTMLAnchorElement>("a[rel=next]");
  if (!link || isLoading) return;
  isLoading = true;
  const html = await fetch(link.href)
    .then((response) => (response.ok ? response.text() : ""))
    .catch(() => "");
  isLoading = false;
  // If loading fails, the link to the next page stays for the reviewer to follow.
  if (!html) return;
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const card of allCards(page)) {
    if (!document.getElementById(card.id)) document.querySelector("#candidates")?.appendChild(card);
  }
  link.replaceWith(page.querySelector("a[rel=next]") ?? "");
}

function move(from: Card, by: number): void {
  const cards = allCards();
  const index = cards.indexOf(from) + by;
  // At the end the focus leaves the card, or the next key would overwrite its decision.
  if (index === cards.length) document.querySelector<HTMLElement>("#review-end")?.focus();
  else focusOn(cards[index]);
  if (index + CARDS_AHEAD >= cards.length) void loadMore();
}

function mark(card: Card, verdict: string): void {
  decide(card, decisionIn(typedIn(card), verdict));
  showEditor(card, false);
  if (verdict) move(card, 1);
}

const KEYS: Record<string, (card: Card) => void> = {
  ...Object.fromEntries(
    Object.entries(VERDICTS).map(([verdict, { key }]) => [key, (card: Card) => mark(card, verdict)]),
  ),
  j: (card) => move(card, 1),
  k: (card) => move(card, -1),
  e(card) {
    showEditor(card, true);
    fieldOf(card, "target")?.focus();
  },
  p(card) {
    const box = fieldOf(card, "preferred");
    if (box) box.checked = true;
    mark(card, "term");
  },
};

document.addEventListener("keydown", (event) => {
  const { target, ctrlKey, metaKey, altKey, repeat } = event;
  if (!(target instanceof Element) || ctrlKey || metaKey || altKey || event.isComposing) return;
  const key = event.key.toLowerCase();
  const card = target.closest<Card>("form.candidate");
  const isMove = key === "j" || key === "k";
  if (card && key === "escape") return card.focus();
  // A key that is held down would decide on candidates that nobody has read.
  if (target.matches("input, select") || (repeat && !isMove)) return;
  if (key === "u") return undo();
  if (!Object.hasOwn(KEYS, key)) return;
  event.preventDefault();
  if (card) KEYS[key](card);
  else if (isMove) focusOn(allCards().at(target.matches("#review-end") ? -1 : 0));
});

document.querySelector("#candidates")?.addEventListener("submit", (event) => {
  if (!(event instanceof SubmitEvent && event.target instanceof HTMLFormElement)) return;
  event.preventDefault();
  mark(event.target, event.submitter?.getAttribute("value") ?? "term");
});

document.querySelector("#review-undo")?.addEventListener("click", undo);
document.querySelector("#review-unsaved button")?.addEventListener("click", retry);
document.querySelector("#review-overtaken button")?.addEventListener("click", showOvertaken);
document.querySelector(".review-bar")?.removeAttribute("hidden");
say("Each decision is saved at once.");
allCards().at(0)?.focus({ preventScroll: true });
