/**
 * A form that is sent twice acts once: by a double click, a reload, or a browser that tries again.
 *
 * Each drawing of a form has a random id. The id, the form's content and the sender's session make up a secret. The first
 * request claims a row under the hash of that secret, acts, and stores its reply there. Any other request with the same
 * secret waits for that reply and gets it too. A reply that changed nothing frees the row, so the form can be tried again.
 */

import { and, eq, isNotNull, isNull, lte } from "drizzle-orm";
import { decodeBase64, encodeBase64 } from "hono/utils/encode";
import { formReplies } from "../../schema/tables/platform.ts";
import type { Database } from "./database.ts";
import { bestEffort } from "./errors.ts";
import { inputFile } from "./forms.ts";
import { sha256 } from "./ids.ts";

/** A page that has acted answers with a redirect, or with 201 where it must show what it made. */
const ACTED = [201, 303];
const KEPT_MS = 24 * 60 * 60_000;
/** The first request renews its claim while it lives, so one that has died keeps nobody waiting for longer. */
const CLAIM_MS = 6000;
const POLL_MS = 150;
/** Long synchronous work holds a renewal back, so a claim is taken over only once it has stayed lapsed for a while. */
const MOST_LAPSED_POLLS = 5;
/** For the same reason, the sweep leaves a lapsed claim alone for longer than any request works. */
const SWEEP_MARGIN_MS = 10 * 60_000;
const IV_BYTES = 12;

interface Reply {
  status: number;
  headers: [string, string][];
  body: string;
}

async function secretOf(form: FormData, session: string): Promise<string> {
  const fields = [...form].map(async ([name, value]) => [
    name,
    typeof value === "string" ? value : [value.name, await sha256(inputFile(value).bytes)],
  ]);
  return JSON.stringify([session, await Promise.all(fields)]);
}

async function cipherKey(secret: string): Promise<CryptoKey> {
  const bytes = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(`reply ${secret}`));
  return crypto.subtle.importKey("raw", bytes, "AES-GCM", false, ["encrypt", "decrypt"]);
}

async function encrypt(reply: Reply, secret: string): Promise<string> {
  const iv = crypto.getRandomValues(new Uint8Array(IV_BYTES));
  const plain = new TextEncoder().encode(JSON.stringify(reply));
  const sealed = await crypto.subtle.encrypt({ name: "AES-GCM", iv }, await cipherKey(secret), plain);
  return encodeBase64(await new Blob([iv, sealed]).arrayBuffer());
}

async function decrypt(stored: string, secret: string): Promise<Reply> {
  const bytes = decodeBase64(stored);
  const cipher = { name: "AES-GCM", iv: bytes.subarray(0, IV_BYTES) };
  const plain = await crypto.subtle.decrypt(cipher, await cipherKey(secret), bytes.subarray(IV_BYTES));
  return JSON.parse(new TextDecoder().decode(plain));
}

/** Gives the stored reply, or nothing once this request holds the claim. */
async function claim(db: Database, key: string): Promise<string | undefined> {
  const own = eq(formReplies.key, key);
  for (let lapsedPolls = 0; ; await scheduler.wait(POLL_MS)) {
    const isFree = lapsedPolls < MOST_LAPSED_POLLS ? isNotNull(formReplies.reply) : undefined;
    const [, claimed, [row]] = await db.batch([
      db.delete(formReplies).where(and(own, lte(formReplies.expiresAt, Date.now()), isFree)),
      db
        .insert(formReplies)
        .values({ key, expiresAt: Date.now() + CLAIM_MS })
        .onConflictDoNothing(),
      db.select().from(formReplies).where(own),
    ]);
    if (claimed.meta.changes > 0) return undefined;
    if (row?.reply) return row.reply;
    lapsedPolls = row?.expiresAt <= Date.now() ? lapsedPolls + 1 : 0;
  }
}

export async function replyOnce(
  db: Database,
  form: FormData,
  session: string,
  act: () => Promise<Response>,
): Promise<Response> {
  const secret = await secretOf(form, session);
  const key = await sha256(secret);
  const stored = await claim(db, key);
  if (stored !== undefined) {
    const { body, ...init } = await decrypt(stored, secret);
    return new Response(body, init);
  }
  const isPending = and(eq(formReplies.key, key), isNull(formReplies.reply));
  const renew = (): Promise<void> =>
    bestEffort(
      "to renew a form's claim",
      db
        .update(formReplies)
        .set({ expiresAt: Date.now() + CLAIM_MS })
        .where(isPending),
    );
  const renewing = setInterval(renew, CLAIM_MS / 3);
  let reply: string | undefined;
  try {
    const response = await act();
    if (ACTED.includes(response.status)) {
      const { status, headers } = response;
      reply = await encrypt({ status, headers: [...headers], body: await response.clone().text() }, secret);
    }
    return response;
  } finally {
    clearInterval(renewing);
    const settled = reply
      ? db
          .update(formReplies)
          .set({ reply, expiresAt: Date.now() + KEPT_MS })
          .where(isPending)
      : db.delete(formReplies).where(isPending);
    await bestEffort("to keep a form's reply", settled);
  }
}

export async function deleteOldReplies(db: Database, now: number): Promise<void> {
  await db.delete(formReplies).where(lte(formReplies.expiresAt, now - SWEEP_MARGIN_MS));
}
