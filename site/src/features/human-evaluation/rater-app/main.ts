/** The script of the page /rate. It leads a rater through their items, and saves each judgement as it is given. */
import { parseResponse } from "hono/client";
import type { Assignment, RatingItem } from "../../../../../worker/api-types.ts";
import { langAttributesOf } from "../../../ui/wording/lang-attributes.ts";
import { type Answers, answersIn, questionsOf, renderQuestion, renderQuestions, renderTexts } from "./item.ts";
import { calls, Drafts, reasonOf } from "./sync.ts";

function byId(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}.`);
  return found;
}

function setStatus(text: string): void {
  byId("status").textContent = text;
}

/** Shows a failure, which stays in sight until this is called with no text. */
function showFailure(text = ""): void {
  byId("failure").hidden = !text;
  byId("failure-text").textContent = text;
}

function showProgress(items: Assignment["items"]): void {
  const judged = items.filter((item) => item.judged).length;
  Object.assign(byId("progress"), { max: items.length || 1, value: judged });
  byId("count").textContent = `${judged} of ${items.length} saved`;
}

/** The guidelines are open at a rater's first item of each kind. */
function showGuide(items: Assignment["items"], kind?: string): void {
  for (const guide of document.querySelectorAll<HTMLDetailsElement>("details[data-kind]")) {
    guide.hidden = guide.dataset.kind !== kind;
    guide.open = !items.some((item) => item.kind === kind && item.judged);
  }
}

/** Marks the buttons as disabled for ARIA only, since `disabled` would take the focus from them. */
function showWaiting(waiting: boolean): void {
  byId("item").ariaBusy = String(waiting);
  for (const button of byId("item").querySelectorAll("button")) button.ariaDisabled = String(waiting);
}

function showAnswer(question: HTMLFieldSetElement, answer: number | null): void {
  for (const [option, button] of question.querySelectorAll("button").entries()) {
    button.setAttribute("aria-pressed", String(option === answer));
  }
}

/** An item takes no answer until it has been in sight this long with nothing pressed. Nobody reads one faster. */
const SETTLE_MS = 400;

type Fetched = [index: number, item: RatingItem | undefined, draft: Answers | undefined];

/** Keeps track of the item on the screen. Items are reached in order, and any earlier one can be corrected. */
class RatingSession {
  readonly drafts: Drafts;
  readonly #assignment: Assignment;
  /** The index of the item on the screen. It is one past the last item when all are done. */
  #index = -1;
  #questions: HTMLFieldSetElement[] = [];
  #answers: Answers = [];
  /** This is true while an item is being fetched. */
  #loading = false;
  /**
   * Why answers are ignored for now. Otherwise a second tap or key would change this item, or answer the next unseen.
   */
  #wait?: "saving" | "settling";
  #settling?: ReturnType<typeof setTimeout>;

  constructor(assignment: Assignment) {
    this.#assignment = assignment;
    this.drafts = new Drafts(assignment);
  }

  get #firstOpen(): number {
    const { items } = this.#assignment;
    const index = items.findIndex(({ judged }) => !judged);
    return index < 0 ? items.length : index;
  }

  /** Saves what is waiting, and goes to the first item that is not judged. */
  async resume(): Promise<void> {
    const failure = await this.#save();
    if (this.#index !== this.#firstOpen) await this.#goOn();
    if (failure) showFailure(failure);
  }

  async move(step: number): Promise<void> {
    const index = this.#index + step;
    if (index >= 0 && index <= this.#firstOpen) await this.#load(() => this.#fetch(index));
  }

  /** Answers the question that has the focus, or else the first that is open. */
  press(option: number): void {
    const focused = this.#questions.find((question) => question.contains(document.activeElement));
    const question = focused ?? this.#questions.at(Math.max(0, this.#answers.indexOf(null)));
    question?.querySelectorAll("button")[option]?.click();
  }

  async #answer(question: number, option: number): Promise<void> {
    if (this.#wait === "settling") this.#hold("settling");
    if (this.#wait || this.#loading) return;
    const index = this.#index;
    const shown = this.#questions;
    const isNew = !this.#assignment.items[index].judged;
    this.#answers = this.#answers.with(question, option);
    this.drafts.set(index, this.#answers);
    showAnswer(shown[question], option);
    const open = this.#answers.indexOf(null);
    shown.at(open < 0 ? question + 1 : open)?.focus();
    if (open >= 0) return setStatus("");
    // A correction is saved at each answer, and the next key may be meant for its next question.
    const isFinished = isNew || question === shown.length - 1;
    if (isFinished) this.#hold("saving");
    const failure = await this.#save();
    if (!failure && isNew && this.#questions === shown) await this.#goOn();
    if (isFinished && this.#questions === shown) this.#hold("settling");
  }

  #hold(wait: "saving" | "settling" | undefined): void {
    clearTimeout(this.#settling);
    this.#wait = wait;
    if (wait === "settling") this.#settling = setTimeout(() => this.#hold(undefined), SETTLE_MS);
    showWaiting(wait !== undefined);
  }

  /** Sends the complete drafts. It gives the message for the rater if that failed, and otherwise "". */
  async #save(): Promise<string> {
    const waiting = this.drafts.unsaved > 0;
    setStatus(waiting ? "Saving…" : "");
    let failure = "";
    try {
      const outdated = (await this.drafts.send()).map((index) => index + 1);
      if (outdated.length > 0) setStatus(`Your later answer stays for item ${outdated.join(", ")}.`);
      else setStatus(waiting ? "Saved." : "");
    } catch (error) {
      failure = `Not saved. ${reasonOf(error)}${this.drafts.unsaved ? " Your answer is kept on this device." : ""}`;
      setStatus("");
    }
    showFailure(failure);
    showProgress(this.#assignment.items);
    return failure;
  }

  #goOn(): Promise<void> {
    return this.#load(async () => {
      const [index, item, draft] = await this.#fetch(this.#firstOpen);
      if (!item?.judgement || draft) return [index, item, draft];
      // The rater has gone on with another device since this page was opened.
      const { items } = await parseResponse(calls.$get());
      for (const [at, { judged }] of items.entries()) this.#assignment.items[at].judged ||= judged;
      showProgress(this.#assignment.items);
      return this.#fetch(this.#firstOpen);
    });
  }

  async #fetch(index: number): Promise<Fetched> {
    if (index >= this.#assignment.items.length) return [index, undefined, undefined];
    // Read the draft before fetching: a save that ends meanwhile drops it, and the reply may be older than that save.
    const draft = this.drafts.get(index);
    const item = await parseResponse(calls.items[":number"].$get({ param: { number: index + 1 } }));
    // Half an answer that was left here must not hide a whole one from another device.
    return [index, item, item.judgement && draft?.includes(null) ? undefined : draft];
  }

  async #load(fetchItem: () => Promise<Fetched>): Promise<void> {
    if (this.#loading) return;
    this.#loading = true;
    try {
      this.#show(...(await fetchItem()));
      if (this.drafts.unsaved === 0) showFailure();
    } catch (error) {
      showFailure(`The item could not be loaded. ${reasonOf(error)}`);
    }
    this.#loading = false;
  }

  #show(index: number, item: RatingItem | undefined, draft: Answers | undefined): void {
    const { items } = this.#assignment;
    const languages = langAttributesOf(this.#assignment);
    this.#index = index;
    this.#questions = item
      ? questionsOf(item).map((question, at) =>
          renderQuestion(question, item, languages, (option) => this.#answer(at, option)),
        )
      : [];
    this.#answers = draft ?? (item?.judgement ? answersIn(item.judgement) : this.#questions.map(() => null));
    for (const [at, question] of this.#questions.entries()) showAnswer(question, this.#answers[at]);
    byId("item").replaceChildren(...(item ? renderTexts(item, languages) : []), renderQuestions(this.#questions));
    this.#hold("settling");
    byId("passage").hidden = !item?.passage;
    byId("place").textContent = item ? `Item ${index + 1} of ${items.length}` : "All done";
    byId("done").hidden = item !== undefined;
    byId("final").hidden = !(item?.kind === "comparison" && item.final);
    byId("back").toggleAttribute("disabled", index === 0);
    for (const id of ["next", "resume"]) byId(id).toggleAttribute("disabled", index >= this.#firstOpen);
    showGuide(items, item?.kind);
    byId("place").focus({ preventScroll: true });
    byId("rating").scrollIntoView();
  }
}

function begin(assignment: Assignment): Promise<void> {
  const session = new RatingSession(assignment);
  byId("rater").textContent = assignment.rater.name;
  for (const hidden of document.querySelectorAll("[data-once-open]")) hidden.removeAttribute("hidden");
  byId("back").onclick = () => session.move(-1);
  byId("next").onclick = () => session.move(1);
  for (const id of ["resume", "retry"]) byId(id).onclick = () => session.resume();
  addEventListener("online", () => session.drafts.unsaved && session.resume());
  addEventListener("beforeunload", (event) => {
    if (session.drafts.unsaved) event.preventDefault();
  });
  addEventListener("keydown", ({ key, code, repeat, altKey, ctrlKey, metaKey }) => {
    if (repeat || altKey || ctrlKey || metaKey) return;
    // Go by the key's position, since French and Persian keyboards have other characters on the digit keys.
    const digit = /^(?:Digit|Numpad)([1-5])$/.exec(code);
    if (key === "ArrowLeft" || key === "ArrowRight") session.move(key === "ArrowLeft" ? -1 : 1);
    else if (digit) session.press(Number(digit[1]) - 1);
  });
  return session.resume();
}

// The fragment is the rater's token, so the skip link must not replace it, and a new one means another rater.
document.querySelector(".skip")?.addEventListener("click", (event) => {
  event.preventDefault();
  byId("place").focus();
});
addEventListener("hashchange", () => location.reload());
byId("retry").onclick = () => location.reload();

parseResponse(calls.$get()).then(begin, (error) => showFailure(reasonOf(error)));
