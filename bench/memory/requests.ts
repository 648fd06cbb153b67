import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import { text } from "node:stream/consumers";
import type { Case } from "./cases.ts";
import type { Writer } from "./files.ts";
import { inventSegments } from "./invented-text.ts";

export const TASK = "memory";
const SET = "test";
const IN_API = `/api/v1/tasks/${TASK}`;

export interface Post {
  stage: string;
  path: string;
  form: FormData;
}

export function formOf(fields: [name: string, value: string | File | undefined][]): FormData {
  const form = new FormData();
  for (const [name, value] of fields) if (value !== undefined) form.append(name, value);
  return form;
}

/** The import of a case's test set, and the upload of its output or zip if it has one. */
export function requestsOf({ shape, files, output, zip, condition, byPage, isNewVersion, correction }: Case): Post[] {
  const segments = inventSegments(shape);
  const fileOf = (write?: Writer): File | undefined =>
    write && new File([Buffer.from(write(segments, shape.target))], "file");
  const references = (files.references ?? []).map((write, index): [string, File | undefined] => [
    byPage ? `reference-${index + 1}` : "reference",
    fileOf(write),
  ]);
  const testSet = formOf([
    ["action", byPage && "store"],
    ["slug", SET],
    ["langs", `en-${shape.target}`],
    ["matching", "inflected"],
    ["testset", fileOf(files.testset)],
    ["source", fileOf(files.source)],
    ...references,
    ["terms", fileOf(files.terms)],
  ]);
  const posts = [{ stage: "import", path: byPage ? `/organise/${TASK}/import` : `${IN_API}/testsets`, form: testSet }];
  if (isNewVersion) posts.unshift({ ...posts[0], form: formOf([...testSet].filter(([name]) => name !== "terms")) });
  const file = fileOf(zip ?? output);
  if (!file) return posts;
  const inApi = zip ? `${IN_API}/submissions` : `${IN_API}/testsets/${SET}/submissions`;
  const form = formOf([
    ["team", "Team"],
    ["system", output && "system"],
    ["condition", condition],
    ["file", file],
  ]);
  const corrected = fileOf(correction);
  const corrections = (corrected ? [true, false] : []).map((dryRun) => ({
    stage: dryRun ? "dry run" : "correction",
    path: `${IN_API}/testsets`,
    form: formOf([
      ["slug", SET],
      ["reference", corrected],
      ["allowLoss", "true"],
      ["dryRun", String(dryRun)],
    ]),
  }));
  return [
    ...posts,
    { stage: zip ? "upload" : "upload and score", path: byPage ? `/tasks/${TASK}/${SET}/submit` : inApi, form },
    ...corrections,
  ];
}

/** Calls a server, and throws where it refuses. */
export class Client {
  readonly #origin: string;
  readonly #asOrganiser: Record<string, string>;

  constructor(origin: string, token: string) {
    this.#origin = origin;
    this.#asOrganiser = { Authorization: `Bearer ${token}`, Origin: origin };
  }

  /** Reads a page without signing in. */
  visit(path: string): Promise<void> {
    return this.#call(path, {});
  }

  read(path: string): Promise<void> {
    return this.#call(path, { headers: this.#asOrganiser });
  }

  /** A page answers a form that it took with a redirect, which is not followed. */
  sendForm(path: string, form: FormData): Promise<void> {
    return this.#call(path, { method: "POST", headers: this.#asOrganiser, body: form });
  }

  sendJson(path: string, json: object): Promise<void> {
    const headers = { ...this.#asOrganiser, "Content-Type": "application/json" };
    return this.#call(path, { method: "POST", headers, body: JSON.stringify(json) });
  }

  /** A large import can take longer than `fetch` would wait, with all those collections. */
  async #call(path: string, init: RequestInit): Promise<void> {
    const prepared = new Request(this.#origin + path, init);
    const sent = request(prepared.url, { method: prepared.method, headers: Object.fromEntries(prepared.headers) });
    const answered = once(sent, "response");
    sent.end(await prepared.bytes());
    const [response]: IncomingMessage[] = await answered;
    const answer = await text(response);
    if ((response.statusCode ?? 0) >= 400) throw new Error(`${path} gave ${response.statusCode}: ${answer}`);
  }
}
