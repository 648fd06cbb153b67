/** Answers stay on the device from the moment they are given until the server has them, so a closed tab loses none. */
import type { Assignment } from "../../../worker/api-types.ts";
import { ProblemError } from "../api/problem.ts";
import { calls } from "./calls.ts";
import { type Answers, judgementOf } from "./questions.ts";

export class Drafts {
  readonly #items: Assignment["items"];
  /** By the rater's id, which a new link leaves as it is. */
  readonly #key: string;
  readonly #byItem = new Map<number, Answers>();
  #sending: Promise<unknown> = Promise.resolve();

  constructor({ rater, items }: Assignment) {
    this.#items = items;
    this.#key = `termboard-rating-${rater.id}`;
    this.#onDevice((storage) => {
      for (const [index, answers] of JSON.parse(storage.getItem(this.#key) ?? "[]")) this.#byItem.set(index, answers);
    });
  }

  get(index: number): Answers | undefined {
    return this.#byItem.get(index);
  }

  set(index: number, answers: Answers): void {
    this.#byItem.set(index, answers);
    this.#keep();
  }

  /** How many are complete, and not yet saved. */
  get unsaved(): number {
    return [...this.#byItem.values()].filter((answers) => !answers.includes(null)).length;
  }

  /** Saves the complete ones, one at a time, so that a correction cannot overtake what it corrects. */
  send(): Promise<void> {
    const sent = this.#sending.then(() => this.#sendEach());
    this.#sending = Promise.allSettled([sent]);
    return sent;
  }

  async #sendEach(): Promise<void> {
    for (const [index, answers] of [...this.#byItem].sort(([a], [b]) => a - b)) {
      const json = judgementOf(this.#items[index].kind, answers);
      if (!json) continue;
      try {
        await calls.items[":number"].$put({ param: { number: index + 1 }, json });
      } catch (error) {
        // It can never be saved, and would hold up all the others.
        if (error instanceof ProblemError && error.problem.code === "comparisons_final") this.#drop(index, answers);
        throw error;
      }
      this.#items[index].judged = true;
      this.#drop(index, answers);
    }
  }

  #drop(index: number, sent: Answers): void {
    if (this.#byItem.get(index) === sent) this.#byItem.delete(index);
    this.#keep();
  }

  #keep(): void {
    this.#onDevice((storage) => storage.setItem(this.#key, JSON.stringify([...this.#byItem])));
  }

  #onDevice(work: (storage: Storage) => void): void {
    try {
      work(localStorage);
    } catch {
      // The browser forbids storage. Drafts then last as long as the tab, which asks before it closes on one.
    }
  }
}
