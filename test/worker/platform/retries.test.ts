import { env } from "cloudflare:workers";
import { desc, eq, like, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/sqlite-core";
import { beforeEach, describe, expect, test } from "vitest";
import { looseFolders } from "../../../schema/tables/platform.ts";
import { readJson, writeFolder } from "../../../worker/platform/folders.ts";
import { replyOnce } from "../../../worker/platform/form-replies.ts";
import { servicesOf } from "../../../worker/providers.ts";
import { wrapBindings } from "../bindings.ts";
import { declare, likeness } from "../external-scorer.ts";
import {
  ADMIN,
  call,
  drain,
  HOUR,
  inTime,
  MINUTE,
  ok,
  platform,
  silenceLogs,
  skipLongWaits,
  travel,
} from "../installation.ts";
import { createTask, FLUENT, LITERAL, systemsOn } from "../shared-task.ts";

const lost = () => new Error("D1_ERROR: Network connection lost.");
const waits = [];

beforeEach(() => {
  waits.length = 0;
  skipLongWaits((milliseconds) => waits.push(milliseconds));
});

/** Every call is made, and then loses its reply, where `loses` says so of its number. */
function losingReplies(loses) {
  let calls = 0;
  return async (name, act) => {
    if (name === "queue") return act();
    const number = ++calls;
    const reply = await act();
    if (loses(number)) throw lost();
    return reply;
  };
}

const servicesWith = (step) => servicesOf(wrapBindings(env, step, []).bindings);

describe("an upload", () => {
  test("outlasts D1 failing at any call for two seconds, and arrives when it was sent", async () => {
    const task = await createTask({ quota: 1 });
    for (let nth = 1, struck = true; struck; nth++) {
      const token = await task.team(`Team ${nth}`);
      let calls = 0;
      let backAt = 0;
      platform.step = (name, act) => {
        if (name === "D1" && ++calls === nth) backAt = Date.now() + 2000;
        if (name !== "D1" || Date.now() >= backAt) return act();
        travel(1);
        return Promise.reject(lost());
      };
      const sentAt = Date.now();
      const { status, body } = await task.send(token, "tern", FLUENT);
      platform.step = undefined;
      expect([status, body.repeat, body.quota?.left], `call ${nth}`).toEqual([202, false, 0]);
      expect(Date.parse(body.arrivedAt), `call ${nth}`).toBeLessThan(sentAt + 2000);
      struck = calls >= nth;
    }
    platform.outbox.length = 0;
  });

  test("that is sent in time stays in time, though storage is away over the deadline", async () => {
    const task = await createTask({ closesAt: inTime(HOUR) });
    const token = await task.team("Gulls");
    travel(HOUR - MINUTE / 2);
    platform.step = () => {
      platform.step = undefined;
      travel(MINUTE / 2);
      return Promise.reject(lost());
    };
    expect((await task.send(token, "tern", FLUENT)).body).toMatchObject({ late: false });
    await drain();
  });
});

test("with every other reply lost, each change is made and logged once, and nothing waits for the sweep", async () => {
  platform.step = losingReplies((number) => number % 2 === 1);
  const task = await createTask({ quota: 1 });
  await task.submit(await task.team("Gulls"), "tern", FLUENT);
  platform.step = undefined;
  expect(systemsOn(await task.board())).toEqual(["tern"]);
  const actions = (await ok(`GET ${task.path}/log`, ADMIN)).entries.map(({ action }) => action);
  expect(actions).toContain("team.add");
  expect(actions).toEqual([...new Set(actions)]);
});

test("an outage that lasts ends in a 500, after longer and longer waits", async () => {
  silenceLogs();
  platform.step = () => Promise.reject(lost());
  expect((await call("GET /tasks/any")).status).toBe(500);
  expect(waits).toHaveLength(6);
  expect(waits).toEqual(waits.toSorted((a, b) => a - b));
});

describe("reads that start together", () => {
  test("make one call, which is retried whole, and keep their order and their columns of one name", async () => {
    const rows = ["b", "c", "a"].map((folder, dueAt) => ({ folder: `together/${folder}`, dueAt }));
    const direct = servicesWith((_, act) => act()).db;
    await direct.insert(looseFolders).values(rows);
    let calls = 0;
    const { db } = servicesWith((_, act) => (++calls === 1 ? Promise.reject(lost()) : act()));
    const next = alias(looseFolders, "next");
    const isOurs = like(looseFolders.folder, "together/%");
    const [pairs, last] = await Promise.all([
      db
        .select({ own: looseFolders, next })
        .from(looseFolders)
        .leftJoin(next, eq(next.dueAt, sql`${looseFolders.dueAt} + 1`))
        .where(isOurs)
        .orderBy(desc(looseFolders.dueAt)),
      db.select().from(looseFolders).where(isOurs).orderBy(desc(looseFolders.folder)).get(),
    ]);
    expect(pairs).toEqual([2, 1, 0].map((index) => ({ own: rows[index], next: rows[index + 1] ?? null })));
    expect([last, calls]).toEqual([rows[1], 2]);
  });
});

describe("a write to D1", () => {
  const row = () => ({ folder: crypto.randomUUID(), dueAt: Date.now() + HOUR });

  test("that truly conflicts is refused at once, and also after a passing error", async () => {
    const taken = row();
    const { db } = servicesWith((_, act) => act());
    await db.insert(looseFolders).values(taken);
    await expect(db.batch([db.insert(looseFolders).values(taken)])).rejects.toThrow("UNIQUE");
    expect(waits).toEqual([]);

    let calls = 0;
    const shaky = servicesWith((_, act) => (++calls === 1 ? Promise.reject(lost()) : act())).db;
    await expect(shaky.batch([shaky.insert(looseFolders).values(taken)])).rejects.toThrow("UNIQUE");
  });

  test("whose reply was lost still tells how many rows it changed, and gives the reads behind it", async () => {
    const added = row();
    const { db } = servicesWith(losingReplies((number) => number === 1));
    const [{ meta }, rows] = await db.batch([
      db.insert(looseFolders).values(added).onConflictDoNothing(),
      db.select().from(looseFolders).where(eq(looseFolders.folder, added.folder)),
    ]);
    expect([meta.changes, rows]).toEqual([1, [added]]);
  });

  test("whose returned rows were lost fails, and does not claim that there were none", async () => {
    const { db } = servicesWith(losingReplies((number) => number === 1));
    await expect(db.batch([db.insert(looseFolders).values(row()).returning()])).rejects.toThrow("connection lost");
  });
});

test("a form whose claim lost its reply acts at once", async () => {
  const { db } = servicesWith(losingReplies((number) => number === 1));
  const reply = await replyOnce(db, new FormData(), "a session", async () => new Response("Made", { status: 201 }));
  expect([await reply.text(), waits.length]).toEqual(["Made", 1]);
});

describe("a file in R2", () => {
  test("whose write lost its reply is not written again", async () => {
    const puts = [];
    const services = servicesWith(async (name, act, key) => {
      const reply = await act();
      if (name !== "R2 put") return reply;
      puts.push(key);
      throw new Error("put: We encountered an internal error. Please try again. (10001)");
    });
    const folder = await writeFolder(services, "tests", { "a.json": "[1]" });
    expect([puts.length, await readJson(services, folder, "a.json")]).toEqual([1, [1]]);
  });

  test("is written once, though two scorers with one token post at the same time", async () => {
    const task = await createTask();
    await task.submit(ADMIN, "tern", FLUENT);
    await task.submit(ADMIN, "auk", LITERAL);
    const scorer = await declare(task);
    const leases = [await scorer.take(), await scorer.take()];
    const written = [];
    platform.step = async (name, act, key) => {
      if (name === "R2 put") {
        written.push(key);
        await new Promise((resolve) => setTimeout(resolve, 100));
      }
      return act();
    };
    await Promise.all(leases.map((lease) => scorer.post(lease, lease.segments.map(likeness))));
    expect(written).toEqual([...new Set(written)]);
    expect((await task.board()).entries.map(({ scores }) => scores.comet > 0)).toEqual([true, true]);
  });

  test("is read again when its body breaks off", async () => {
    let reads = 0;
    const services = servicesWith((name, act) =>
      name === "R2 get" && ++reads === 1
        ? { json: () => Promise.reject(new Error("Network connection lost.")) }
        : act(),
    );
    const folder = await writeFolder(services, "tests", { "a.json": "[1]" });
    expect(await readJson(services, folder, "a.json")).toEqual([1]);
  });

  test("that a restore sends twice is written once", async () => {
    let puts = 0;
    const { objects } = servicesWith((name, act) => {
      if (name === "R2 put") puts++;
      return act();
    });
    for (const _ of [1, 2]) await objects.restore("tests/restored/file", new Blob(["text"]).stream());
    expect([puts, await (await env.OBJECTS.get("tests/restored/file")).text()]).toEqual([1, "text"]);
  });
});
