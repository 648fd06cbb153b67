import { parseResponse } from "hono/client";
import type { Assignment, RatingItem } from "../../../worker/api-types.ts";
import { languagesOf } from "../segments/language.ts";
import { calls, reasonOf } from "./calls.ts";
import { Drafts } from "./drafts.ts";
import { drawQuestion, drawTexts } from "./draw-item.ts";
import { type Answers, answersIn, questionsOf } from "./questions.ts";
import { part, say, showAnswer, showFailure, showGuide, showProgress } from "./screen.ts";

/** A rater's way through their items. Each is reached in order, and any earlier one can be corrected. */
export class Sitting {
  readonly drafts: Drafts;
  readonly #assignment: Assignment;
  /** One past the last item when all is done. */
  #index = -1;
  #questions: HTMLFieldSetElement[] = [];
  #answers: Answers = [];
  /** Set while an item is on its way, so that no key answers a text that has not been seen. */
  #loading = false;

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
    if (this.#index !== this.#firstOpen) await this.#open(this.#firstOpen);
    if (failure) showFailure(failure);
  }

  async move(step: number): Promise<void> {
    const index = this.#index + step;
    if (index >= 0 && index <= this.#firstOpen) await this.#open(index);
  }

  /** Answers the question that has the focus, or else the first that is open. */
  press(option: number): void {
    const focused = this.#questions.find((question) => question.contains(document.activeElement));
    const question = focused ?? this.#questions.at(Math.max(0, this.#answers.indexOf(null)));
    question?.querySelectorAll("button")[option]?.click();
  }

  async #answer(question: number, option: number): Promise<void> {
    if (this.#loading) return;
    const index = this.#index;
    const isNew = !this.#assignment.items[index].judged;
    this.#answers = this.#answers.with(question, option);
    this.drafts.set(index, this.#answers);
    showAnswer(this.#questions[question], option);
    const open = this.#answers.indexOf(null);
    this.#questions.at(open < 0 ? question + 1 : open)?.focus();
    if (open >= 0) return say("");
    const failure = await this.#save();
    if (!failure && isNew && this.#index === index) await this.#open(this.#firstOpen);
  }

  /** Gives what to tell the rater if it failed. */
  async #save(): Promise<string> {
    const waiting = this.drafts.unsaved > 0;
    say(waiting ? "Saving…" : "");
    const failure = await this.drafts.send().then(
      () => "",
      (error) => `Not saved. ${reasonOf(error)}${this.drafts.unsaved ? " Your answer is kept on this device." : ""}`,
    );
    say(waiting && !failure ? "Saved." : "");
    showFailure(failure);
    showProgress(this.#assignment.items);
    return failure;
  }

  async #open(index: number): Promise<void> {
    if (this.#loading) return;
    this.#loading = true;
    try {
      const isItem = index < this.#assignment.items.length;
      // Read first: a save that ends while the item is on its way drops the draft, and the reply may be older.
      const draft = this.drafts.get(index);
      const param = { number: index + 1 };
      this.#show(index, isItem ? await parseResponse(calls.items[":number"].$get({ param })) : undefined, draft);
      if (this.drafts.unsaved === 0) showFailure();
    } catch (error) {
      showFailure(`Item ${index + 1} could not be loaded. ${reasonOf(error)}`);
    }
    this.#loading = false;
  }

  #show(index: number, item: RatingItem | undefined, draft: Answers | undefined): void {
    const { items } = this.#assignment;
    const languages = languagesOf(this.#assignment);
    this.#index = index;
    this.#questions = item
      ? questionsOf(item).map((question, at) =>
          drawQuestion(question, item, languages, (option) => this.#answer(at, option)),
        )
      : [];
    this.#answers = draft ?? (item?.judgement ? answersIn(item.judgement) : this.#questions.map(() => null));
    for (const [at, question] of this.#questions.entries()) showAnswer(question, this.#answers[at]);
    part("item").replaceChildren(...(item ? drawTexts(item, languages) : []), ...this.#questions);
    part("place").textContent = item ? `Item ${index + 1} of ${items.length}` : "All done";
    part("done").hidden = item !== undefined;
    part("final").hidden = !(item?.kind === "comparison" && item.final);
    part("back").toggleAttribute("disabled", index === 0);
    for (const id of ["next", "resume"]) part(id).toggleAttribute("disabled", index >= this.#firstOpen);
    showGuide(items, item?.kind);
    part("place").focus({ preventScroll: true });
    part("rating").scrollIntoView();
  }
}
