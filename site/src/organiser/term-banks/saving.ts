/** Decisions go to the server one at a time, in the order in which they were made, so an undo cannot overtake one. */
import { hc } from "hono/client";
import type { Api, Decision, Problem } from "../../../../worker/api-types.ts";
import { count } from "../../wording/numbers.ts";
import { type Card, fieldOf, focusOn, savedIn, showSaved, showVerdict } from "./card.ts";
import { VERDICTS } from "./decision-form.ts";

const PATIENCE_MS = 15_000;

const { task = "", bank = "" } = document.querySelector<HTMLElement>(".review-bar")?.dataset ?? {};
const calls = hc<Api>(location.origin).api.v1.tasks[":task"].termbanks[":bank"].candidates[":candidate"];
const history: { card: Card; before: Decision }[] = [];
const unsaved = new Map<Card, () => Promise<void>>();
let queue = Promise.resolve();
let waiting = 0;

export function say(text: string): void {
  document.querySelector("#review-status")?.replaceChildren(text);
}

/** Gives the reason if it failed. */
async function send(card: Card, json: Decision): Promise<string | undefined> {
  const param = { task, bank, candidate: fieldOf(card, "candidate")?.value ?? "" };
  try {
    const response = await calls.decision.$put({ param, json }, { init: { signal: AbortSignal.timeout(PATIENCE_MS) } });
    const reply = await response.json();
    if (!("decision" in reply)) return (reply satisfies Problem).detail;
    showSaved(card, reply.decision);
  } catch {
    return "The server did not answer.";
  }
}

/** A failure stays in sight, on its card and in the bar, until that card is saved. */
async function save(card: Card, decision: Decision, done: () => void): Promise<void> {
  const failure = await send(card, decision);
  card.querySelector(".failure")?.replaceChildren(failure ? `Not saved. ${failure}` : "");
  if (failure) {
    unsaved.set(card, () => save(card, decision, done));
    showVerdict(card, savedIn(card).verdict);
    say(failure);
  } else {
    unsaved.delete(card);
    done();
  }
  document.querySelector("#review-unsaved")?.toggleAttribute("hidden", unsaved.size === 0);
  document.querySelector("#review-unsaved span")?.replaceChildren(`Not saved: ${count(unsaved.size, "decision")}.`);
}

function inTurn(work: () => Promise<void> | undefined): void {
  waiting++;
  queue = queue.then(work).finally(() => waiting--);
}

function describe(card: Card): string {
  const { source, target, verdict } = savedIn(card);
  return `${source} → ${target}: ${verdict ? VERDICTS[verdict].label.toLowerCase() : "unreviewed"}.`;
}

export function decide(card: Card, decision: Decision): void {
  showVerdict(card, decision.verdict);
  say("Saving…");
  inTurn(() => {
    const before = savedIn(card);
    return save(card, decision, () => {
      history.push({ card, before });
      say(`Saved. ${describe(card)}`);
    });
  });
}

export function undo(): void {
  inTurn(async () => {
    const last = history.pop();
    if (!last) return say("There is nothing to undo. Clear takes back an earlier decision.");
    focusOn(last.card);
    await save(last.card, last.before, () => say(`Undone. ${describe(last.card)}`));
  });
}

export function retry(): void {
  for (const card of unsaved.keys()) inTurn(() => unsaved.get(card)?.());
}

addEventListener("beforeunload", (event) => {
  if (waiting > 0 || unsaved.size > 0) event.preventDefault();
});
