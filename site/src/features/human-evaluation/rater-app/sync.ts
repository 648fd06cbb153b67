/** The rater's calls to the API, and the answers that wait on the device until the server has them. */
import { hc } from "hono/client";
import type { Api, Assignment } from "../../../../../worker/api-types.ts";
import { ProblemError } from "../../../client/problem.ts";
import { plainMessage } from "../../../ui/wording/messages.ts";
import { type Answers, judgementOf } from "./item.ts";

const TIMEOUT_MS = 15_000;

/** Sends no cookie, so that it makes no difference who else is signed in on this browser. */
async function send(input: string | URL | Request, init?: RequestInit): Promise<Response> {
  const response = await fetch(input, { ...init, credentials: "omit", signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (!response.ok) throw new ProblemError(await response.json());
  return response;
}

const headers = { "X-Rater-Token": encodeURIComponent(location.hash.slice(1)) };

export const calls = hc<Api>(location.origin, { fetch: send, headers }).api.v1.rating;

export function reasonOf(error: unknown): string {
  return error instanceof ProblemError
    ? plainMessage(error.problem)
    : "The server did not answer. Check your connection.";
}

/** A draft that version 0.1 stored has no `givenAt`, and so gives way to any judgement that the server has. */
type Draft = [index: number, answers: Answers, givenAt?: number];

/** Keeps each answer in local storage from the moment it is given until it is saved, so a closed tab loses none. */
export class Drafts {
  readonly #items: Assignment["items"];
  /** The key in local storage holds the rater's id, which stays the same when their link is replaced. */
  readonly #key: string;
  /**
   * How far the server's clock is ahead. Two devices' answers are put in order by that clock, since theirs may be
   * wrong.
   */
  readonly #clockOffset: number;
  readonly #byItem = new Map<number, Draft>();
  #sending: Promise<unknown> = Promise.resolve();

  constructor({ rater, items, now }: Assignment) {
    this.#items = items;
    this.#key = `termboard-rating-${rater.id}`;
    this.#clockOffset = Date.parse(now) - Date.now();
    this.#onDevice((stored) => {
      for (const draft of stored) this.#byItem.set(draft[0], draft);
      return stored;
    });
  }

  get(index: number): Answers | undefined {
    return this.#byItem.get(index)?.[1];
  }

  set(index: number, answers: Answers): void {
    const draft: Draft = [index, answers, Date.now() + this.#clockOffset];
    this.#byItem.set(index, draft);
    this.#onDevice((stored) => [...stored.filter(([other]) => other !== index), draft]);
  }

  /** How many drafts are complete but not yet saved. */
  get unsaved(): number {
    return [...this.#byItem.values()].filter(([, answers]) => !answers.includes(null)).length;
  }

  /**
   * Saves the complete drafts, one at a time, so that a correction cannot overtake what it corrects. It gives the items
   * whose drafts were dropped because the rater has since answered them on another device.
   */
  send(): Promise<number[]> {
    const sent = this.#sending.then(() => this.#sendEach());
    this.#sending = Promise.allSettled([sent]);
    return sent;
  }

  async #sendEach(): Promise<number[]> {
    const outdated: number[] = [];
    for (const draft of [...this.#byItem.values()].sort(([a], [b]) => a - b)) {
      const [index, answers, givenAt = 0] = draft;
      const json = judgementOf(this.#items[index].kind, answers);
      if (!json) continue;
      try {
        const query = { givenAt: new Date(givenAt).toISOString() };
        await calls.items[":number"].$put({ param: { number: index + 1 }, query, json });
      } catch (error) {
        const code = error instanceof ProblemError && error.problem.code;
        // This draft can never be saved, and would hold up all the others.
        if (code === "comparisons_final") this.#drop(draft);
        if (code !== "newer_judgement") throw error;
        outdated.push(index);
      }
      this.#items[index].judged = true;
      this.#drop(draft);
    }
    return outdated;
  }

  #drop(sent: Draft): void {
    const [index, , givenAt] = sent;
    if (this.#byItem.get(index) !== sent) return;
    this.#byItem.delete(index);
    this.#onDevice((stored) => stored.filter(([other, , time]) => other !== index || time !== givenAt));
  }

  /** Reads the storage anew for each change, since another tab may have put drafts there. */
  #onDevice(change: (stored: Draft[]) => Draft[]): void {
    try {
      localStorage.setItem(this.#key, JSON.stringify(change(JSON.parse(localStorage.getItem(this.#key) ?? "[]"))));
    } catch {
      // The browser forbids storage. Drafts then last as long as the tab, which asks before it closes on one.
    }
  }
}
