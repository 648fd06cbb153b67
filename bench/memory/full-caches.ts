/**
 * Fills the Worker's caches as readers do. A task of its own has more test sets than the caches can hold, and the list of
 * a test set's terms brings that test set into them. Board pages then take what room is left.
 */
import { DICTIONARIES } from "../../core/language/support.ts";
import { CACHE_BYTES } from "../../worker/platform/cache.ts";
import type { Case } from "./cases.ts";
import { jsonl } from "./files.ts";
import { type Client, formOf, requestsOf } from "./requests.ts";

export const READERS_TASK = "readers";
/** In the caches, each of these test sets takes more than `LEAST_BYTES`. */
const TEST_SET: Case = {
  name: "",
  shape: { target: "sw", segments: 800, words: 20, terms: 6 },
  files: { testset: jsonl },
};
const LEAST_BYTES = 1.5 * 2 ** 20;
const SLUGS = Array.from({ length: Math.ceil(CACHE_BYTES / LEAST_BYTES) }, (_, index) => `set${index}`);
const PAGES = 100;

export async function addReadersTask(client: Client): Promise<void> {
  await client.sendJson("/api/v1/tasks", { slug: READERS_TASK, title: READERS_TASK });
  const [{ form }] = requestsOf(TEST_SET);
  for (const slug of SLUGS) {
    form.set("slug", slug);
    await client.sendForm(`/api/v1/tasks/${READERS_TASK}/testsets`, form);
  }
}

export async function fillCaches(client: Client): Promise<void> {
  for (const slug of SLUGS) await client.read(`/api/v1/tasks/${READERS_TASK}/testsets/${slug}/terms`);
  for (let page = 0; page < PAGES; page++) await client.visit(`/tasks/${READERS_TASK}/${SLUGS[0]}?visit=${page}`);
}

const lineOf = (text: string): File => new File([text], "file.txt");

/** Sends an output in each language that has a dictionary. Scoring it opens that dictionary. */
export async function sendInEveryLanguage(client: Client): Promise<void> {
  const sets = `/api/v1/tasks/${READERS_TASK}/testsets`;
  const segment = { source: "The taxi is here.", references: ["taxi"], terms: [{ source: "taxi", targets: ["taxi"] }] };
  const testset = lineOf(JSON.stringify(segment));
  const codes = Object.keys(DICTIONARIES);
  // An import empties the caches, so all of them come first.
  for (const code of codes) {
    await client.sendForm(sets, formOf(Object.entries({ slug: code, langs: `en-${code}`, testset })));
  }
  for (const code of codes) {
    const form = formOf(Object.entries({ system: crypto.randomUUID(), file: lineOf("taxis") }));
    await client.sendForm(`${sets}/${code}/submissions`, form);
  }
}
