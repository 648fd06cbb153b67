/** Calls the Worker as Cloudflare would, with a queue and a clock that the test controls. */
import { createExecutionContext, createMessageBatch, getQueueResult } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, vi } from "vitest";
import backend from "../../worker/backend.ts";
import { wrapBindings } from "./bindings.ts";

export const ADMIN = "the-organiser's-token";
export const ORIGIN = "https://termboard.test";
export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;

const MAX_QUERIES = 1000;
/** This is the consumer's `max_batch_size` in wrangler.toml. */
const BATCH_SIZE = 50;

/**
 * A test may read and change all of this. `outbox` holds the queue's undelivered messages, `step(name, call, key)` runs
 * in place of each call to a binding, and `clockAhead` is in milliseconds. setup.ts puts it all back.
 */
export const platform = { outbox: [], step: undefined, adminToken: ADMIN, clockAhead: 0 };

const realNow = Date.now;
Date.now = () => realNow() + platform.clockAhead;

/** Moves the Worker's clock on, without stopping it. */
export function travel(milliseconds) {
  platform.clockAhead += milliseconds;
}

const realWait = scheduler.wait.bind(scheduler);

/** Until the test ends, a wait between two tries moves the clock on and takes no time. */
export function skipLongWaits(onWait = () => {}) {
  vi.spyOn(scheduler, "wait").mockImplementation(async (milliseconds) => {
    if (milliseconds < 50) return realWait(milliseconds);
    await onWait(milliseconds);
    travel(milliseconds);
    return realWait(0);
  });
}

export const inTime = (milliseconds) => new Date(Date.now() + milliseconds).toISOString();

async function invoke(handler) {
  const step = (name, call, key) => (platform.step ? platform.step(name, call, key) : call());
  const { bindings, usage } = wrapBindings({ ...env, ADMIN_TOKEN: platform.adminToken }, step, platform.outbox);
  const result = await handler(bindings, createExecutionContext());
  expect(usage.queries).toBeLessThan(MAX_QUERIES);
  return result;
}

function formOf(fields) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) {
    for (const each of [value ?? []].flat()) form.append(name, each);
  }
  return form;
}

/** `call("POST /tasks", ADMIN, { json })` gives the status, the headers and the parsed body. */
export async function call(route, token, { json, form, body, headers } = {}) {
  const [method, path] = route.split(/ (.*)/);
  const request = new Request(`${ORIGIN}/api/v1${path}`, {
    method,
    body: form ? formOf(form) : (body ?? JSON.stringify(json)),
    headers: {
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(json && { "Content-Type": "application/json" }),
      "CF-Connecting-IP": crypto.randomUUID(),
      ...headers,
    },
  });
  const response = await invoke((bindings, context) => backend.fetch(request, bindings, context));
  const text = new TextDecoder().decode(await response.arrayBuffer());
  const isJson = /json$/.test(response.headers.get("Content-Type") ?? "");
  return { status: response.status, headers: response.headers, body: isJson ? JSON.parse(text) : text };
}

/** Makes a call that must succeed, and gives its body. */
export async function ok(...args) {
  const { status, body } = await call(...args);
  expect(status, `${args[0]}: ${body.detail}`).toBeLessThan(300);
  return body;
}

/** Makes a call, and gives its status and error code. */
export async function refusal(...args) {
  const { status, body } = await call(...args);
  return [status, body.code];
}

/** Delivers one batch, and gives the messages that the consumer wants again. */
export function deliver(bodies, queue = "termboard-jobs") {
  return invoke(async (bindings, context) => {
    const messages = bodies.map((body, index) => ({ id: String(index), timestamp: new Date(), attempts: 1, body }));
    const batch = createMessageBatch(queue, messages);
    await backend.queue(batch, bindings, context);
    const { retryBatch, retryMessages } = await getQueueResult(batch, context);
    return retryBatch.retry ? bodies : retryMessages.map(({ msgId }) => bodies[msgId]);
  });
}

/** Delivers messages as the queue would, until none is left. */
export async function drain() {
  while (platform.outbox.length) platform.outbox.push(...(await deliver(platform.outbox.splice(0, BATCH_SIZE))));
}

export function sweep(cron = "* * * * *") {
  return invoke((bindings, context) => backend.scheduled({ cron, scheduledTime: Date.now() }, bindings, context));
}

export async function storedObjects() {
  const keys = [];
  for (let page = { truncated: true }; page.truncated; ) {
    page = await env.OBJECTS.list({ cursor: page.cursor });
    keys.push(...page.objects.map(({ key }) => key));
  }
  return keys;
}

export const silenceLogs = () => vi.spyOn(console, "error").mockImplementation(() => {});
