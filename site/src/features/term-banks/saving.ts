/**
 * Decisions go to the server one at a time, in the order in which they were made, so an undo cannot overtake one.
 * Each names its reviewer and the decision that it replaces, so neither it nor its undo can wipe one made elsewhere.
 */
import { hc, parseResponse } from "hono/client";
import { tidy } from "../../../../core/formats/terms/notation.ts";
import type { Api, Decision, Problem } from "../../../../worker/api-types.ts";
import { count } from "../../ui/wording/format.ts";
import { plainMessage } from "../../ui/wording/messages.ts";
import { type Card, fieldOf, focusOn, savedIn, showSaved, showVerdict, typedIn } from "./card.ts";
import { VERDICTS, WORDINGS, withEdits } from "./decision-form.ts";

/** A step is a decision that was made in this tab, whether it was saved or not. Undo goes back through them. */
interface Step {
  card: Card;
  before: Decision;
  /** This is set once the card turns out to have a later decision from another tab. */
  isOvertaken?: boolean;
}

type Result = { kind: "saved" } | { kind: "failed"; reason: string } | { kind: "overtaken"; present: Decision };

const TIMEOUT_MS = 15_000;

const { task = "", bank = "", reviewer } = document.querySelector<HTMLElement>(".review-bar")?.dataset ?? {};
const calls = hc<Api>(location.origin).api.v1.tasks[":task"].termbanks[":bank"].candidates;
let history: Step[] = [];
const unsaved = new Map<Card, () => Promise<void>>();
/** These decisions were sent and got no clear answer, so the server may have any of them. */
const inDoubt = new Map<Card, Decision[]>();
/** On these cards this tab's decision lost to another. Each is listed until the reviewer has seen it. */
const overtaken = new Set<Card>();
let queue = Promise.resolve();
let waiting = 0;

export function say(text: string): void {
  document.querySelector("#review-status")?.replaceChildren(text);
}

function describe(card: Card): string {
  const { source, target, verdict } = savedIn(card);
  return `${source} → ${target}: ${verdict ? VERDICTS[verdict].label.toLowerCase() : "unreviewed"}.`;
}

/** Tells whether a decision that was sent is the saved one. A wording that it left out counts as equal. */
function isSavedAs(sent: Decision, saved: Decision): boolean {
  const isWordedAlike = WORDINGS.every((name) => tidy(sent[name] ?? saved[name] ?? "") === (saved[name] ?? ""));
  return isWordedAlike && sent.verdict === saved.verdict && Boolean(sent.preferred) === Boolean(saved.preferred);
}

function reasonOf(problem: Problem): string {
  if (![401, 403].includes(problem.status) && problem.code !== "other_reader") return plainMessage(problem);
  return `This browser is no longer signed in as “${reviewer}”. Sign in as before in another tab, then try again.`;
}

async function send(card: Card, decision: Decision): Promise<Result> {
  const candidate = fieldOf(card, "candidate")?.value ?? "";
  const options = { init: { signal: AbortSignal.timeout(TIMEOUT_MS) } };
  const doubted = inDoubt.get(card) ?? [];
  inDoubt.set(card, [...doubted, decision]);
  const json = { ...decision, before: savedIn(card), reviewer };
  const response = await calls[":candidate"].decision.$put({ param: { task, bank, candidate }, json }, options);
  const reply = await response.json();
  if ("decision" in reply) {
    inDoubt.delete(card);
    showSaved(card, reply.decision);
    return { kind: "saved" };
  }
  if (reply.status < 500) inDoubt.set(card, doubted);
  if (reply.code !== "changed_meanwhile") return { kind: "failed", reason: reasonOf(reply) };

  const page = await parseResponse(calls.$get({ param: { task, bank }, query: { from: candidate } }, options));
  const present = page.candidates[0].decision;
  inDoubt.delete(card);
  showSaved(card, present, withEdits(present, typedIn(card)));
  const isOwn = doubted.some((sent) => isSavedAs(sent, present));
  return isOwn ? send(card, decision) : { kind: "overtaken", present };
}

function showTally(id: string, amount: number, text: string): void {
  document.querySelector(id)?.toggleAttribute("hidden", amount === 0);
  document.querySelector(`${id} span`)?.replaceChildren(text);
}

function showTallies(): void {
  showTally("#review-unsaved", unsaved.size, `Not saved: ${count(unsaved.size, "decision")}.`);
  showTally("#review-overtaken", overtaken.size, `Decided otherwise elsewhere: ${count(overtaken.size, "candidate")}.`);
}

function showFailure(card: Card, text: string): void {
  card.querySelector(".failure")?.replaceChildren(text);
  showTallies();
}

function clearFailure(card: Card): void {
  unsaved.delete(card);
  overtaken.delete(card);
  showFailure(card, "");
}

/** A failure stays in sight, on its card and in the bar, until that card is saved. */
async function save(card: Card, decision: Decision, done: () => void): Promise<void> {
  const result = await send(card, decision).catch(
    (): Result => ({ kind: "failed", reason: "The server did not answer." }),
  );
  if (result.kind === "failed") {
    unsaved.set(card, () => save(card, decision, done));
    showVerdict(card, savedIn(card).verdict);
    showFailure(card, `Not saved. ${result.reason}`);
    return say(result.reason);
  }
  clearFailure(card);
  if (result.kind === "saved") return done();
  for (const step of history) if (step.card === card) step.isOvertaken = true;
  say(`Decided elsewhere meanwhile, and left so. ${describe(card)}`);
  if (isSavedAs(decision, result.present)) return;
  overtaken.add(card);
  showFailure(card, "Not saved. This was decided elsewhere meanwhile, as shown here. Decide again to replace that.");
}

function enqueue(work: () => Promise<void> | undefined): void {
  waiting++;
  queue = queue.then(work).finally(() => waiting--);
}

export function decide(card: Card, decision: Decision): void {
  showVerdict(card, decision.verdict);
  say("Saving…");
  enqueue(() => {
    history.push({ card, before: savedIn(card) });
    return save(card, decision, () => say(`Saved. ${describe(card)}`));
  });
}

/** A step leaves the history only once it is dealt with, so a second try never reaches the step before it. */
export function undo(): void {
  enqueue(async () => {
    const last = history.at(-1);
    if (!last) return say("There is nothing to undo. Clear takes back an earlier decision.");
    const { card, before } = last;
    const finish = (news: string): void => {
      history = history.filter((step) => step !== last);
      say(`${news} ${describe(card)}`);
    };
    focusOn(card);
    if (last.isOvertaken) return finish("Not undone, since the decision on this one was made elsewhere.");
    const isUntouched = !inDoubt.get(card)?.length && JSON.stringify(before) === JSON.stringify(savedIn(card));
    if (isUntouched) {
      showSaved(card, before);
      clearFailure(card);
      return finish("Undone.");
    }
    await save(card, before, () => finish("Undone."));
  });
}

export function retry(): void {
  for (const card of unsaved.keys()) enqueue(() => unsaved.get(card)?.());
}

export function showOvertaken(): void {
  const [card] = overtaken;
  overtaken.delete(card);
  showTallies();
  focusOn(card);
}

addEventListener("beforeunload", (event) => {
  if (waiting > 0 || unsaved.size > 0) event.preventDefault();
});
